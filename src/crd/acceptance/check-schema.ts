import type { Schema } from '../../kube/schema.ts'
import { type FieldError, fieldError, forbidden, invalid, type Place } from '../field-error.ts'
import { isEmbedded, resourceFields } from '../prune.ts'
import { branchesOf, membersOf, pathsOf, placeOf, type Subschema } from '../schema-tree.ts'
import { type CompiledRule, compileRules, listRules } from './compile-rules.ts'
import { checkDefaults } from './default-values.ts'
import { isConvertible, nodeErrors } from './node-checks.ts'
import { costErrors } from './rule-cost.ts'
import { structureErrors, usedKeywords } from './structure.ts'

export interface CheckedSchema {
  schema: Schema
  place: Place
  errors: FieldError[]
  /** Every rule, also those that other errors kept from being compiled. */
  rules: CompiledRule[]
}

/** What a node inherits from the nodes around it. */
interface SchemaSite {
  containers: Schema[]
  unpaired?: Place
  isInMetadata?: boolean
  /** Why defaults are forbidden here. */
  noDefaults?: string
}

const allowedBesideStatus =
  'Description Type Format Title Maximum ExclusiveMaximum Minimum ExclusiveMinimum MaxLength MinLength Pattern MaxItems MinItems UniqueItems MultipleOf Required Items Properties ExternalDocs Example XPreserveUnknownFields XValidations'

/** `x-kubernetes-list-type` is `XListType` in Go. */
const goName = (keyword: string): string =>
  keyword.replace('x-kubernetes', 'x').replace(/(?:^|-)(.)/g, (_, letter: string) => letter.toUpperCase())

function rootErrors(schema: Schema, place: Place, hasStatus: boolean): FieldError[] {
  const errors = schema.nullable
    ? [forbidden(place.child('nullable'), 'nullable cannot be true at the root')]
    : []
  if (!hasStatus) return errors
  const condition = 'at the root of the schema if the status subresource is enabled'
  if (schema.type && schema.type !== 'object')
    return [
      ...errors,
      invalid(place.child('type'), schema.type, `only "object" is allowed as the type ${condition}`),
    ]
  const extra = usedKeywords(schema).filter(
    (keyword) => !allowedBesideStatus.split(' ').includes(goName(keyword)),
  )
  if (extra.length === 0) return errors
  // The server prints the whole schema as the value; the keywords at fault are more use.
  const detail = `only [${allowedBesideStatus}] fields are allowed ${condition}`
  return [...errors, fieldError(place, 'Invalid', extra.join(', '), detail)]
}

function enter(
  outer: SchemaSite,
  parent: Schema,
  place: Place,
  member: Subschema,
  isRoot: boolean,
): SchemaSite {
  const inner = { ...outer }
  const isMap = parent.type === 'object' && parent.additionalProperties !== undefined
  if (isMap || parent.type === 'array') inner.containers = [...outer.containers, parent]
  if (member.keyword === 'items' && parent['x-kubernetes-list-type'] !== 'map') inner.unpaired ??= place
  if (member.keyword === 'additionalProperties' && outer.isInMetadata)
    inner.noDefaults = 'inside additionalProperties applying to object metadata'
  if ((isRoot || isEmbedded(parent)) && resourceFields.has(String(member.step))) {
    inner.isInMetadata = true
    if (isRoot) inner.noDefaults = `in top-level ${member.step}`
  }
  return inner
}

/** Each stage runs only if those before it pass: structure, defaults, and then rules and their cost. */
export function checkSchema(root: Schema, rootPlace: Place, hasStatus: boolean): CheckedSchema {
  const canBeStructural = [...pathsOf(root).keys()].every(isConvertible)
  let stageErrors = canBeStructural ? structureErrors(root, rootPlace) : []
  if (canBeStructural && stageErrors.length === 0) stageErrors = checkDefaults(root, rootPlace)
  const compiles = canBeStructural && stageErrors.length === 0

  function visit(schema: Schema, place: Place, around: SchemaSite): Pick<CheckedSchema, 'errors' | 'rules'> {
    const inside = [
      ...membersOf(schema).map((member) =>
        visit(member.schema, placeOf(place, member), enter(around, schema, place, member, schema === root)),
      ),
      ...branchesOf(schema).map((branch) => visit(branch.schema, placeOf(place, branch), around)),
    ]
    const errors = [...nodeErrors(schema, place), ...inside.flatMap((node) => node.errors)]
    if (schema.default !== undefined && around.noDefaults)
      errors.push(forbidden(place.child('default'), `must not be set ${around.noDefaults}`))
    if (isEmbedded(schema) && around.isInMetadata)
      errors.push(
        forbidden(place.child('x-kubernetes-embedded-resource'), 'must not be used inside of resource meta'),
      )

    const site = { schema, isResource: schema === root || isEmbedded(schema), containers: around.containers }
    const own =
      compiles && errors.length === 0 ? compileRules(site, place, around.unpaired) : listRules(site, place)
    return { errors, rules: [...own, ...inside.flatMap((node) => node.rules)] }
  }

  const { errors: keywordErrors, rules } = visit(root, rootPlace, { containers: [] })
  const errors = [
    ...rootErrors(root, rootPlace, hasStatus),
    ...stageErrors,
    ...keywordErrors,
    ...rules.flatMap((rule) => rule.errors),
    ...costErrors(
      rules.flatMap((rule) => rule.expressions),
      rootPlace,
    ),
  ]
  // Of what stops the conversion, only `$schema` has no error of its own.
  if (!canBeStructural && errors.length === 0)
    errors.push(invalid(rootPlace, '', "OpenAPIV3Schema 'schema' is not supported"))
  return { schema: root, place: rootPlace, errors, rules }
}
