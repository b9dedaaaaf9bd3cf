import { getIn, type Json } from '../../kube/json.ts'
import { only } from '../../kube/objects.ts'
import { child, describePath, type Field, hasGenerations, itemsOf } from '../fields.ts'
import { quote } from '../lua-text.ts'

import { namesFault } from '../vocabulary.ts'

/** One thing that must hold for an object to be healthy. */
export interface Check {
  field: Field
  /** Lua that is true when it holds, from the Lua for the field's value. */
  test(value: string): string
  /** A line that the test relies on. */
  local?: string
  /** Whether it fails where the field is absent. */
  needsField?: boolean
  /** The field's value, changed so that it holds or fails. Absent: samples leave the field alone. */
  set?(old: Json | undefined, holds: boolean): Json | undefined
}

export const named = ({ path }: Field): string => `\`${describePath(path)}\``

const listIn = (value: Json | undefined): Json[] => (Array.isArray(value) ? value : [])

function withCondition(list: Field, old: Json | undefined, type: string, status: string): Json[] {
  const others = listIn(old).filter((condition) => getIn(condition, ['type']) !== type)
  const existing = listIn(old).find((condition) => getIn(condition, ['type']) === type)
  if (getIn(existing, ['status']) === status) return listIn(old)
  const { schema } = itemsOf(list)
  const made = { type, status, reason: 'Example', message: '', lastTransitionTime: '2025-01-01T00:00:00Z' }
  const generation = hasGenerations(list) && { observedGeneration: 1 }
  return [{ ...only(made, Object.keys(schema?.properties ?? made)), ...generation }, ...others]
}

/** `types` are alternatives, of which the last is put in samples. */
export function conditionIs(
  field: Field,
  types: string[],
  operator: '==' | '~=',
  status: 'True' | 'False',
): Check {
  // YAML reads an unquoted True as a boolean, and some controllers write one.
  const hasBooleans = child(itemsOf(field), 'status').values.some((value) => typeof value === 'boolean')
  const testOf = (list: string, type: string): string => {
    const found = `condition(${list}, ${quote(type)}).status`
    return hasBooleans
      ? `tostring(${found}):lower() ${operator} "${status.toLowerCase()}"`
      : `${found} ${operator} "${status}"`
  }
  const wantsTrue = (operator === '==') === (status === 'True')
  return {
    field,
    needsField: operator === '==',
    test: (list) =>
      types.length > 1
        ? `(${types.map((type) => testOf(list, type)).join(' or ')})`
        : testOf(list, types[0] ?? ''),
    set: (old, holds) =>
      (holds ? types.slice(-1) : types).reduce<Json>(
        (list, type) => withCondition(field, list, type, holds === wantsTrue ? 'True' : 'False'),
        old ?? [],
      ),
  }
}

export function tellsOfFault(condition: Json): boolean {
  const [type = '', status, reason = ''] = ['type', 'status', 'reason'].map((key) => getIn(condition, [key]))
  const isFault = (text: Json): boolean => typeof text === 'string' && namesFault(text)
  return isFault(type) ? status === 'True' : isFault(reason)
}

export const noFaultyCondition = (field: Field): Check => ({
  field,
  test: (list) => `not hasFault(${list})`,
  set: (old, holds) => (holds && old ? listIn(old).filter((condition) => !tellsOfFault(condition)) : old),
})

export const isOneOf = (field: Field, good: string[], bad: string | undefined): Check => ({
  field,
  needsField: true,
  test: (value) =>
    good.length === 1
      ? `${value} == ${quote(good[0] ?? '')}`
      : `oneOf(${value}, { ${good.map(quote).join(', ')} })`,
  set: (old, holds) => (holds ? (good.find((value) => value === old) ?? good[0]) : bad),
})

export const namesNoFault = (field: Field, good: string | undefined, bad: string | undefined): Check => ({
  field,
  test: (value) => `not isFault(${value})`,
  set: (old, holds) => (holds ? (typeof old === 'string' && namesFault(old) ? good : old) : bad),
})

export const flagIs = (field: Field, operator: '==' | '~=', wanted: boolean): Check => ({
  field,
  needsField: operator === '==',
  test: (value) => `${value} ${operator} ${wanted}`,
  set: (_, holds) => holds === ((operator === '==') === wanted),
})

export const isEmpty = (field: Field): Check => ({
  field,
  test: (value) => `(${value} or "") == ""`,
  set: (_, holds) => (holds ? undefined : 'Example'),
})

/** `wanted` is Lua, and `count` what it gives for the first object. */
export const reaches = (field: Field, wanted: string, count: number): Check => ({
  field,
  test: (value) => `(${value} or 0) >= wanted`,
  local: `local wanted = ${wanted}`,
  set: (_, holds) => (holds ? count : 0),
})

/** An object written by hand has no generation, and should get an answer too. */
export const isCurrent = (field: Field, generationIn: (value: string) => string): Check => ({
  field,
  test: (value) => `(generation == nil or ${generationIn(value)} == generation)`,
  local: 'local generation = obj.metadata.generation',
})
