import { propertyOf, type Schema, type ValidationRule } from '../../kube/schema.ts'
import { type FieldError, forbidden, invalid, notSupported, type Place, required } from '../field-error.ts'
import { followFieldPath } from '../object/field-path.ts'
import { RULES, rulesOf } from '../schema-tree.ts'
import { usedKeywords } from './structure.ts'

const LIST_TYPE = 'x-kubernetes-list-type'
const MAP_KEYS = 'x-kubernetes-list-map-keys'
const MAP_TYPE = 'x-kubernetes-map-type'
const PRESERVE = 'x-kubernetes-preserve-unknown-fields'

const types = ['array', 'boolean', 'integer', 'number', 'object', 'string']
const reasons = ['FieldValueDuplicate', 'FieldValueForbidden', 'FieldValueInvalid', 'FieldValueRequired']
const unsupported = ['id', '$ref', 'additionalItems', 'patternProperties', 'definitions', 'dependencies']

const unsupportedIn = (schema: Schema): string[] =>
  unsupported.filter((keyword) =>
    keyword === 'additionalItems'
      ? keyword in schema
      : keyword in schema && usedKeywords(schema).includes(keyword),
  )

/** Whether the server can put the node in its structural form at all. If not, it skips every check of that form. */
export const isConvertible = (schema: Schema): boolean =>
  unsupportedIn(schema).length === 0 &&
  !('$schema' in schema) &&
  schema[PRESERVE] !== false &&
  !(Array.isArray(schema.items) && schema.items.length > 0)

/** What is wrong with the keywords of one node, whatever surrounds it. */
export function nodeErrors(schema: Schema, place: Place): FieldError[] {
  const errors = unsupportedIn(schema).map((keyword) =>
    forbidden(place.child(keyword), `${keyword} is not supported`),
  )
  if (schema.type && !types.includes(schema.type))
    errors.push(notSupported(place.child('type'), schema.type, types))
  if (schema.type === 'null')
    errors.push(forbidden(place.child('type'), 'type cannot be set to null, use nullable as an alternative'))
  if (Array.isArray(schema.items) && schema.items.length > 0)
    errors.push(forbidden(place.child('items'), 'items must be a schema object and not an array'))
  if (schema.uniqueItems) {
    const detail = 'uniqueItems cannot be set to true since the runtime complexity becomes quadratic'
    errors.push(forbidden(place.child('uniqueItems'), detail))
  }
  if ((schema.additionalProperties ?? true) !== true && Object.keys(schema.properties ?? {}).length > 0) {
    const detail = 'additionalProperties and properties are mutual exclusive'
    errors.push(forbidden(place.child('additionalProperties'), detail))
  }
  if (schema[PRESERVE] === false)
    errors.push(invalid(place.child(PRESERVE), false, 'must be true or undefined'))
  return [
    ...errors,
    ...topologyErrors(schema, place, MAP_TYPE, 'object', ['atomic', 'granular']),
    ...topologyErrors(schema, place, LIST_TYPE, 'array', ['atomic', 'set', 'map']),
    ...listErrors(schema, place),
    ...rulesOf(schema).flatMap((rule, index) => ruleEntryErrors(rule, place.child(RULES).at(index), schema)),
  ]
}

const mustBe = (place: Place, value: string | undefined, detail: string): FieldError =>
  value ? invalid(place, value, detail) : required(place, detail)

function topologyErrors(
  schema: Schema,
  place: Place,
  keyword: typeof LIST_TYPE | typeof MAP_TYPE,
  type: string,
  choices: string[],
): FieldError[] {
  const value = schema[keyword]
  if (value === undefined) return []
  return [
    schema.type === type
      ? []
      : mustBe(place.child('type'), schema.type, `must be ${type} if ${keyword} is specified`),
    choices.includes(value) ? [] : notSupported(place.child(keyword), value, choices),
  ].flat()
}

function listErrors(schema: Schema, place: Place): FieldError[] {
  const { [LIST_TYPE]: listType, items } = schema
  const itemsPlace = place.child('items')
  const errors = listType === 'map' ? mapListErrors(schema, place) : []
  if (listType !== 'map' && schema[MAP_KEYS]?.length)
    errors.push(mustBe(place.child(LIST_TYPE), listType, `must be map if ${MAP_KEYS} is non-empty`))
  if (items?.nullable && (listType === 'set' || listType === 'map'))
    errors.push(
      forbidden(itemsPlace.child('nullable'), `cannot be nullable when ${LIST_TYPE} is ${listType}`),
    )
  if (items && listType === 'set' && schema.type === 'array') {
    const isSplitList = items.type === 'array' && (items[LIST_TYPE] ?? 'atomic') !== 'atomic'
    const isSplitObject = items.type === 'object' && items[MAP_TYPE] !== 'atomic'
    const detail = `must be atomic as item of a list with ${LIST_TYPE}=set`
    // The server shows the item's list type even when its map type is at fault.
    if (isSplitList || isSplitObject)
      errors.push(invalid(itemsPlace.child(isSplitList ? LIST_TYPE : MAP_TYPE), items[LIST_TYPE], detail))
  }
  return errors
}

function mapListErrors({ items, [MAP_KEYS]: keys = [] }: Schema, place: Place): FieldError[] {
  const [keysPlace, itemsPlace] = [place.child(MAP_KEYS), place.child('items')]
  const errors = keys.length > 0 ? [] : [required(keysPlace, `must not be empty if ${LIST_TYPE} is map`)]
  if (!items) return [...errors, required(itemsPlace, `must have a schema if ${LIST_TYPE} is map`)]
  const inMapList = `if parent array's ${LIST_TYPE} is map`
  if (items.type !== 'object')
    return [...errors, invalid(itemsPlace.child('type'), items.type ?? '', `must be object ${inMapList}`)]
  if (new Set(keys).size < keys.length)
    errors.push(invalid(keysPlace, keys, 'must not contain duplicate entries'))

  for (const key of keys) {
    const property = propertyOf(items, key)
    if (!property) {
      errors.push(invalid(keysPlace, keys, 'entries must all be names of item properties'))
      continue
    }
    const at = itemsPlace.child('properties').at(key)
    const because = `this property is in ${MAP_KEYS}, so it`
    if (property.type === 'array' || property.type === 'object')
      errors.push(invalid(at.child('type'), 'object', `must be a scalar type ${inMapList}`))
    if (!items.required?.includes(key) && property.default === undefined)
      errors.push(required(at.child('default'), `${because} must have a default or be a required property`))
    if (property.nullable) errors.push(forbidden(at.child('nullable'), `${because} cannot be nullable`))
  }
  return errors
}

const hasLineBreak = (text: string): boolean => /[\n\r]/.test(text)
const isBlank = (text: string): boolean => text !== '' && text.trim() === ''

function ruleEntryErrors(entry: ValidationRule, place: Place, schema: Schema): FieldError[] {
  const { rule = '', message = '', messageExpression = '', reason, fieldPath = '' } = entry
  const [messagePlace, pathPlace] = [place.child('message'), place.child('fieldPath')]
  const errors: FieldError[] = []
  if (!rule.trim()) errors.push(required(place.child('rule'), 'rule is not specified'))
  else if (isBlank(message)) errors.push(invalid(messagePlace, message, 'must be non-empty if specified'))
  else if (hasLineBreak(message.trim()))
    errors.push(invalid(messagePlace, message, 'must not contain line breaks'))
  else if (hasLineBreak(rule.trim()) && !message)
    errors.push(required(messagePlace, 'message must be specified if rule contains line breaks'))

  if (isBlank(messageExpression))
    errors.push(
      required(place.child('messageExpression'), 'messageExpression must be non-empty if specified'),
    )
  if (reason !== undefined && !reasons.includes(reason))
    errors.push(notSupported(place.child('reason'), reason, reasons))
  if (isBlank(fieldPath)) errors.push(invalid(pathPlace, fieldPath, 'must be non-empty if specified'))
  if (hasLineBreak(fieldPath)) errors.push(invalid(pathPlace, fieldPath, 'must not contain line breaks'))
  if ('error' in followFieldPath(fieldPath, schema))
    errors.push(invalid(pathPlace, fieldPath, 'must be a valid path'))
  return errors
}
