// Seeded CRDs with rules, and creates, updates and status updates for each.
import { edited, objectSchema, randomFrom, sampleOf } from './random-schemas.mjs'

const REQUESTS_PER_CRD = 8

/** `#` stands for the value. */
const CONDITIONS = {
  integer:
    '# > 0; # % 2 == 0; # in [1, 2, 4]; 12 / # > 1; # * 4611686018427387904 != 0; -# < 1.5; uint(#) < 5u; double(#) / 2.0 <= 2.0',
  number: '# >= 1.0; # < 2; int(#) == 1; # * 2.0 != 3.0; string(#) != "1.5"',
  boolean: '#; !#; # ? true : 1 / 0 == 0; string(#) == "true"',
  string: String.raw`size(#) > 1; # != 'b'; #.startsWith('a'); #.matches('^[a-z]+$'); #.lowerAscii() == #; # < "b"; #.split(',').size() == 1; isQuantity(#) || #.contains('a'); quantity(#).isGreaterThan(quantity('1')); !isIP(#); isSemver(#) || #.endsWith('b'); int(#) > 1; #.charAt(1) != 'b'; #.substring(1) != ''; #.find('[0-9]+') == ''; bytes(#) != b'\x61'; # != '\u00e9\U0001F600'; !format.dns1123Label().validate(#).hasValue(); #.replace('a', 'bb').indexOf('b') < 1`,
  'date-time': "# < timestamp('2026-03-10T11:00:00Z'); #.getHours() == 12; # + duration('1h') > #",
  date: "#.getFullYear() == 2026; # > timestamp('2025-01-01T00:00:00Z')",
  duration: "# > duration('2m'); #.getSeconds() % 60 == 0",
  byte: "size(#) == 1; string(#) == 'a'",
  any: "type(#) == int; # == 1 || # == 'a'; # > 1; type(#) == string ? #.endsWith('%') : # < 3",
  array: 'size(#) > 0; # == #; size(# + #) < 4; #.all(v, #.exists_one(w, v == w))',
  map: "'a' in #; size(#) < 2; #.all(k, k.matches('^[a-z]$')); has(#.a)",
}

const escaped = (name) => name.replace('-', '__dash__').replace('.', '__dot__')

function condition(random, schema, text, depth = 0) {
  const { pick, chance } = random
  const each = `x${depth}`
  const inner = (child, childText) => condition(random, child, childText, depth + 1)
  if (schema.properties) {
    const name = pick(Object.keys(schema.properties))
    const field = `${text}.${escaped(name)}`
    const body = `(${inner(schema.properties[name], field)})`
    const optional = `${text}.?${escaped(name)}.optMap(${each}, ${inner(schema.properties[name], each)}).orValue(true)`
    return pick([
      body,
      `!has(${field}) || ${body}`,
      `!has(${field}) || ${body}`,
      `${body} || !has(${field})`,
      `has(${field})`,
      optional,
    ])
  }
  const member = schema.items ?? schema.additionalProperties
  if (member && chance(0.7)) {
    if (chance(0.15)) return inner(member, `${text}[${schema.items ? 0 : "'a'"}]`)
    if (chance(0.3)) return `${text}.all(i${depth}, ${each}, ${inner(member, each)})`
    const body = inner(member, schema.items ? each : `${text}[${each}]`)
    return pick([
      `${text}.${pick(['all', 'all', 'exists', 'exists_one'])}(${each}, ${body})`,
      `${text}.filter(${each}, ${body}).size() < 2`,
    ])
  }
  const kind = schema.additionalProperties
    ? 'map'
    : CONDITIONS[schema.format]
      ? schema.format
      : (schema.type ?? 'any')
  // Now and then a condition for another type, which does not compile.
  return pick(CONDITIONS[chance(0.01) ? 'string' : kind].split('; ')).replaceAll('#', text)
}

function ruleFor(random, schema, isPaired) {
  const { pick, chance } = random
  const about = (text) => condition(random, schema, text)
  const entry = {
    rule: chance(0.25) ? `(${about('self')}) ${pick(['&&', '||', '=='])} (${about('self')})` : about('self'),
  }
  if (chance(isPaired ? 0.25 : 0.01)) {
    entry.rule = pick(['self == oldSelf', `!(${about('oldSelf')}) || (${about('self')})`])
    if (chance(0.25))
      Object.assign(entry, { rule: '!oldSelf.hasValue() || self == oldSelf.value()', optionalOldSelf: true })
  }
  if (chance(0.3)) entry.message = 'not so'
  if (chance(0.15))
    entry.messageExpression = pick([`(${about('self')}) ? 'one' : ' '`, "'got %s'.format([type(self)])"])
  if (chance(0.15)) entry.reason = pick(['FieldValueForbidden', 'FieldValueRequired', 'FieldValueDuplicate'])
  if (chance(0.15) && schema.properties) entry.fieldPath = `['${pick(Object.keys(schema.properties))}']`
  return entry
}

function addRules(random, schema, share, isPaired = true) {
  if (random.chance(share)) schema['x-kubernetes-validations'] = [ruleFor(random, schema, isPaired)]
  for (const child of Object.values(schema.properties ?? {})) addRules(random, child, 0.12, isPaired)
  if (schema.additionalProperties) addRules(random, schema.additionalProperties, 0.2, isPaired)
  if (schema.items)
    addRules(random, schema.items, 0.2, isPaired && schema['x-kubernetes-list-type'] === 'map')
  return schema
}

/** The cases for one CRD. */
export function randomCases(seed) {
  const random = randomFrom(Math.imul(seed, 2_654_435_761) >>> 0)
  const properties = {
    spec: addRules(random, objectSchema(random, 3), 0.8),
    status: addRules(random, objectSchema(random, 1), 0.5),
  }
  const root = { type: 'object', properties, required: [] }
  const hasStatus = random.chance(0.5)
  const version = { name: 'v1', served: true, storage: true, schema: { openAPIV3Schema: root } }
  const crd = JSON.stringify({
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: 'widgets.example.io' },
    spec: {
      group: 'example.io',
      scope: random.pick(['Cluster', 'Namespaced']),
      names: { kind: 'Widget', plural: 'widgets' },
      versions: [{ ...version, ...(hasStatus && { subresources: { status: {} } }) }],
    },
  })
  const text = (body) =>
    JSON.stringify({ apiVersion: 'example.io/v1', kind: 'Widget', metadata: { name: 'w' }, ...body })
  return Array.from({ length: REQUESTS_PER_CRD }, (_, index) => {
    const slips = random.pick([0, 0.02, 0.05])
    const parts = (make) =>
      Object.fromEntries(Object.entries(properties).map(([key, schema]) => [key, make(schema, key)]))
    const first = parts((schema) => sampleOf(random, schema, slips))
    const name = `generated/${seed}/${index}`
    if (index % 2 === 0) return { name, crd, object: text(first) }
    const object = text(parts((schema, key) => edited(random, schema, first[key], slips)))
    return {
      name,
      crd,
      object,
      old: text(first),
      ...(hasStatus && index % 4 === 3 && { subresource: 'status' }),
    }
  })
}
