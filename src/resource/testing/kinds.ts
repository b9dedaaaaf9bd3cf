import fc from 'fast-check'
import { EACH } from '../steps.ts'
import { emptyUsage, reach } from '../usage.ts'

export const widget = { apiVersion: 'example.io/v1', kind: 'Widget' }

export const crdOf = (properties, { apiVersion, kind } = widget) => {
  const [group, name] = apiVersion.split('/')
  const plural = `${kind.toLowerCase()}s`
  const schema = { openAPIV3Schema: { type: 'object', properties } }
  return JSON.stringify({
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `${plural}.${group}` },
    spec: {
      group,
      scope: 'Namespaced',
      names: { kind, plural },
      versions: [{ name, served: true, storage: true, schema }],
    },
  })
}

/** What a script would show that reads these paths, such as `status.conditions[].type`, and compares them so. */
export function usageOf(reads) {
  const usage = emptyUsage()
  for (const [path, constants] of Object.entries(reads)) {
    const steps = path
      .replaceAll('[]', '.[]')
      .split('.')
      .map((step) => (step === '[]' ? EACH : step))
    for (let depth = 1; depth <= steps.length; depth++) reach(usage, steps.slice(0, depth)).uses.add('read')
    for (const constant of constants) reach(usage, steps).constants.add(constant)
  }
  return usage
}

const text = { type: 'string' }
const scalars = [
  text,
  { type: 'boolean' },
  { type: 'integer' },
  { type: 'integer', minimum: 10, multipleOf: 4 },
  { type: 'integer', minimum: 0, maximum: 1 },
  { type: 'integer', maximum: -2 },
  { type: 'number', minimum: 0, exclusiveMinimum: true, maximum: 1 },
  { type: 'string', enum: ['Melted', 'Solid', 'Failed'] },
  { type: 'string', enum: ['only'], default: 'only' },
  { type: 'string', minLength: 30 },
  { type: 'string', maxLength: 3 },
  { type: 'string', nullable: true },
  { type: 'string', pattern: '^[A-Z]{2}-\\d{3}(\\.[a-z]+)?$' },
  { type: 'string', pattern: '^(gs|s3)://.+$' },
  ...['date-time', 'uuid', 'ipv4', 'byte'].map((format) => ({ type: 'string', format })),
  { 'x-kubernetes-int-or-string': true, anyOf: [{ type: 'integer' }, text] },
  { type: 'object', 'x-kubernetes-preserve-unknown-fields': true },
  { type: 'object' },
]

const keys = fc.constantFrom(
  ...'name type status phase ready readyReplicas replicas failed conditions template resources labels size'.split(
    ' ',
  ),
)

const joint = ([first, second]) => [
  {},
  {},
  { minProperties: 1 },
  ...(second
    ? [{ oneOf: [{ required: [first] }, { required: [second] }] }, { anyOf: [{ required: [second] }] }]
    : []),
]

/** Random schemas of a map, with the keywords that CRDs use. */
export const { map: mapSchemas } = fc.letrec((tie) => ({
  any: fc.oneof(
    { maxDepth: 2 },
    fc.constantFrom(...scalars),
    tie('map'),
    tie('list'),
    fc.constantFrom(...scalars),
  ),
  map: fc
    .tuple(
      fc.dictionary(keys, tie('any'), { minKeys: 1, maxKeys: 5, noNullPrototype: true }),
      fc.nat(),
      fc.nat(),
    )
    .map(([properties, mask, choice]) => {
      const names = Object.keys(properties)
      const rules = joint(names)[choice % joint(names).length]
      const isFree = (name, index) => !(rules.oneOf && (index < 2 || properties[name].default))
      const free = names.filter(isFree)
      const plain = names.map((name, index) => [name, isFree(name, index) ? properties[name] : text])
      return {
        type: 'object',
        properties: Object.fromEntries(plain),
        required: free.filter((_, index) => mask & (1 << index)),
        ...rules,
      }
    }),
  list: fc.oneof(
    fc.record({
      type: fc.constant('array'),
      items: tie('any'),
      minItems: fc.nat(3),
      maxItems: fc.integer({ min: 3, max: 4 }),
    }),
    fc
      .constantFrom(text, scalars[2], scalars[7])
      .map((items) => ({ type: 'array', items, minItems: 2, 'x-kubernetes-list-type': 'set' })),
    fc
      .tuple(fc.constantFrom(text, scalars[2], scalars[7], scalars[12]), tie('any'))
      .map(([type, status]) => ({
        type: 'array',
        'x-kubernetes-list-type': 'map',
        'x-kubernetes-list-map-keys': ['type'],
        items: { type: 'object', required: ['type'], properties: { type, status } },
      })),
    tie('any').map((additionalProperties) => ({ type: 'object', additionalProperties })),
  ),
}))

/** Every path of a schema, as `usageOf` takes them. */
export const pathsIn = ({ properties = {}, items, additionalProperties }, path) => [
  path,
  ...Object.entries(properties).flatMap(([key, inner]) => pathsIn(inner, `${path}.${key}`)),
  ...[items, additionalProperties].flatMap((inner) => (inner ? pathsIn(inner, `${path}[]`) : [])),
]
