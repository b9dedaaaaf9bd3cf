import { child, itemsOf } from './fields.ts'
import type { ConditionSignal } from './find-conditions.ts'
import { block, joined, quote, when } from './lua-text.ts'

/** What one signal adds to the health script. */
export interface Part {
  definitions?: string[]
  locals?: string[]
  comment?: string
  tests: string[]
  /** A shorter form, for a script with no other part. */
  alone?: { definitions?: string[]; verdict: string[] }
  note: string
}

/** Whether a condition's own generation is compared, and whether the object may lack one. */
export type Freshness = 'unchecked' | 'checked' | 'checked-if-known'

const comments: Record<ConditionSignal['source'], string | undefined> = {
  certain: undefined,
  sample: "-- Guess: check these condition types against the controller's documentation.",
  usual: '-- Guess: the CRD names no condition types, so these are the usual ones. Keep the real one.',
}

function writeSearch({ field }: ConditionSignal, list: string, type: string, freshness: Freshness): string[] {
  const hasBooleans = child(itemsOf(field), 'status').values.some((status) => typeof status === 'boolean')
  const holds = hasBooleans
    ? '(condition.status == "True" or condition.status == true)'
    : 'condition.status == "True"'
  const isCurrent = '(condition.observedGeneration or generation) == generation'
  const answer =
    freshness === 'unchecked'
      ? ['return true']
      : [
          '-- A condition written for an older spec says nothing about this one.',
          `return ${freshness === 'checked' ? '' : 'generation == nil or '}${isCurrent}`,
        ]
  const test = block(`if condition.type == ${type} and ${holds} then`, answer)
  return [...block(`for _, condition in ipairs(${list} or {}) do`, test), 'return false']
}

function describe({ required, forbidden }: ConditionSignal): string {
  const anyOf = (types: string[]): string => types.map((type) => `\`${type}\``).join(' or ')
  const wanted = required.map(anyOf).join(' and ')
  return [
    ...when(required.length === 1, `the condition ${wanted} is True`),
    ...when(required.length > 1, `the conditions ${wanted} are True`),
    ...when(forbidden.length > 0, `${anyOf(forbidden)} is not True`),
  ].join(', and ')
}

/** `list` is the Lua expression for the conditions. */
export function conditionPart(signal: ConditionSignal, list: string, freshness: Freshness): Part {
  const { required, forbidden, source } = signal
  const generation = when(freshness !== 'unchecked', 'generation')
  const isTrue = (type: string): string => `isTrue(${[list, quote(type), ...generation].join(', ')})`
  const anyOf = (types: string[]): string => {
    const either = types.map(isTrue).join(' or ')
    return types.length > 1 ? `(${either})` : either
  }
  const [onlyType, ...others] = [...required.flat(), ...forbidden]
  const isSimple = onlyType !== undefined && others.length === 0 && forbidden.length === 0
  const definitions = block(
    `local function isTrue(${['conditions', 'conditionType', ...generation].join(', ')})`,
    writeSearch(signal, 'conditions', 'conditionType', freshness),
  )
  const choice =
    required.length === 1 && forbidden.length === 0
      ? { definitions, verdict: joined('return', 'or', required.flat().map(isTrue)) }
      : undefined
  return {
    definitions,
    locals: when(freshness !== 'unchecked', 'local generation = obj.metadata.generation'),
    comment: comments[source],
    tests: [
      ...when(required.length === 0, `${list} ~= nil`),
      ...required.map(anyOf),
      ...forbidden.map((type) => `not ${isTrue(type)}`),
    ],
    alone: isSimple ? { verdict: writeSearch(signal, list, quote(onlyType), freshness) } : choice,
    note: describe(signal),
  }
}
