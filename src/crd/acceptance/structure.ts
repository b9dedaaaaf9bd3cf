import { compileRegexp } from '../../kube/go/regexp.ts'
import { propertyOf, type Schema } from '../../kube/schema.ts'
import { type FieldError, forbidden, invalid, type Place, required } from '../field-error.ts'
import { goJson } from '../go-json.ts'
import { isEmbedded } from '../prune.ts'
import { branchesOf, membersOf, placeOf, type Subschema } from '../schema-tree.ts'

const EMBEDDED = 'x-kubernetes-embedded-resource'
const INT_OR_STRING = 'x-kubernetes-int-or-string'
const PRESERVE = 'x-kubernetes-preserve-unknown-fields'

/** Go cannot tell most keywords that are false or empty from absent ones. Limits and defaults are pointers. */
export function usedKeywords(schema: Schema): string[] {
  const isUsed = ([keyword, value]: [string, unknown]): boolean =>
    ['default', 'additionalProperties', 'items', 'not', PRESERVE].includes(keyword) ||
    typeof value === 'number' ||
    (typeof value === 'object' ? Object.keys(value ?? {}).length > 0 : Boolean(value))
  return Object.entries(schema)
    .filter(isUsed)
    .map(([keyword]) => keyword)
}

/** What a branch of allOf, anyOf, oneOf or not may not say, and what the server wants instead. */
const branchDemands: Record<string, string> = {
  type: 'empty',
  title: 'empty',
  description: 'empty',
  default: 'undefined',
  additionalProperties: 'undefined',
  nullable: 'false',
  [PRESERVE]: 'false',
  [EMBEDDED]: 'false',
  [INT_OR_STRING]: 'false',
  'x-kubernetes-list-map-keys': 'empty',
  'x-kubernetes-list-type': 'undefined',
  'x-kubernetes-map-type': 'undefined',
  'x-kubernetes-validations': 'empty',
}

const saysIntOrString = (schema: Schema | undefined): boolean =>
  goJson(schema?.anyOf) === '[{"type":"integer"},{"type":"string"}]'

/** Why a schema is not structural: one in which every field has a type, outside any branch. */
export const structureErrors = (root: Schema, place: Place): FieldError[] => [
  ...nodeErrors(root, place),
  ...branchesOf(root).flatMap((branch) => undeclared(branch.schema, placeOf(place, branch), root, place)),
]

/** `role` is the keyword under which the node stands in its parent. The root has none. */
function nodeErrors(schema: Schema, place: Place, role?: Subschema['keyword']): FieldError[] {
  const errors = [...typeErrors(schema, place, role), ...patternErrors(schema, place)]
  if (schema.type === 'array' && !schema.items)
    errors.push(required(place.child('items'), 'must be specified'))
  if (schema.additionalProperties !== undefined) {
    const at = place.child('additionalProperties')
    if (!role) errors.push(forbidden(at, 'must not be used at the root'))
    if (isEmbedded(schema)) errors.push(forbidden(at, `must not be used if ${EMBEDDED} is set`))
  }
  for (const keyword of [PRESERVE, EMBEDDED] as const) {
    if (schema[INT_OR_STRING] && schema[keyword])
      errors.push(invalid(place.child(keyword), true, `must be false if ${INT_OR_STRING} is true`))
  }
  if (isEmbedded(schema) && !schema[PRESERVE] && !usedKeywords(schema).includes('properties'))
    errors.push(
      required(place.child('properties'), `must not be empty if ${EMBEDDED} is true without ${PRESERVE}`),
    )

  const typedBranches = [schema, schema.allOf?.[0]]
    .filter(saysIntOrString)
    .flatMap((node) => node?.anyOf ?? [])
  return [
    ...errors,
    ...(!role || isEmbedded(schema) ? resourceErrors(schema, place, !role) : []),
    ...branchesOf(schema).flatMap((branch) =>
      branchErrors(branch.schema, placeOf(place, branch), typedBranches),
    ),
    ...membersOf(schema).flatMap((member) =>
      nodeErrors(member.schema, placeOf(place, member), member.keyword),
    ),
  ]
}

function typeErrors(schema: Schema, place: Place, role?: Subschema['keyword']): FieldError[] {
  const [type, at] = [schema.type, place.child('type')]
  const errors = !role && type && type !== 'object' ? [invalid(at, type, 'must be object at the root')] : []
  if (isEmbedded(schema) && type !== 'object') {
    const detail = `must be object if ${EMBEDDED} is true`
    errors.push(type ? invalid(at, type, detail) : required(at, detail))
  } else if (!type && !schema[INT_OR_STRING] && !schema[PRESERVE]) {
    const where = role === 'items' ? 'for specified array items' : 'for specified object fields'
    errors.push(required(at, `must not be empty ${role ? where : 'at the root'}`))
  }
  return errors
}

function patternErrors({ pattern }: Schema, place: Place): FieldError[] {
  const compiled = pattern && compileRegexp(pattern)
  if (!compiled || !('error' in compiled)) return []
  return [
    invalid(
      place.child('pattern'),
      pattern,
      `must be a valid regular expression, but isn't: ${compiled.error}`,
    ),
  ]
}

function resourceErrors(schema: Schema, place: Place, isRoot: boolean): FieldError[] {
  const properties = place.child('properties')
  const errors = Object.entries({ apiVersion: 'string', kind: 'string', metadata: 'object' }).flatMap(
    ([name, type]) => {
      const property = propertyOf(schema, name)
      if (!property || property.type === type) return []
      return invalid(properties.at(name).child('type'), property.type ?? '', `must be ${type}`)
    },
  )
  const metadata = (isRoot && propertyOf(schema, 'metadata')) || {}
  const harmless = ['type', 'default', 'properties', 'example', 'externalDocs']
  const saysMore =
    usedKeywords(metadata).some((keyword) => !harmless.includes(keyword)) ||
    Object.keys(metadata.properties ?? {}).some((name) => name !== 'name' && name !== 'generateName')
  const detail =
    'must not specify anything other than name and generateName, but metadata is implicitly specified'
  return saysMore ? [...errors, forbidden(properties.at('metadata'), detail)] : errors
}

function branchErrors(branch: Schema, place: Place, exempt: Schema[]): FieldError[] {
  if (exempt.includes(branch)) return []
  const errors = usedKeywords(branch)
    .filter((keyword) => keyword in branchDemands)
    .filter((keyword) => keyword !== 'additionalProperties' || branch.additionalProperties !== false)
    .map((keyword) => forbidden(place.child(keyword), `must be ${branchDemands[keyword]} to be structural`))
  if (propertyOf(branch, 'metadata'))
    errors.push(
      forbidden(place.child('properties').at('metadata'), 'must not be specified in a nested context'),
    )
  const nested = [...branchesOf(branch), ...membersOf(branch)].filter(
    ({ keyword }) => keyword !== 'additionalProperties',
  )
  return [
    ...errors,
    ...patternErrors(branch, place),
    ...nested.flatMap((inner) => branchErrors(inner.schema, placeOf(place, inner), exempt)),
  ]
}

/** Fields that only a branch mentions. The server looks for them in the root's branches alone. */
function undeclared(
  branch: Schema,
  branchPlace: Place,
  schema: Schema | undefined,
  place: Place,
): FieldError[] {
  if (!schema) return [required(place, `because it is defined in ${branchPlace.field}`)]
  return [
    ...branchesOf(branch).flatMap((inner) =>
      undeclared(inner.schema, placeOf(branchPlace, inner), schema, place),
    ),
    ...membersOf(branch).flatMap((member) => {
      if (member.keyword === 'additionalProperties') return []
      const declared = member.keyword === 'items' ? schema.items : propertyOf(schema, String(member.step))
      return undeclared(member.schema, placeOf(branchPlace, member), declared, placeOf(place, member))
    }),
  ]
}
