import { listEntryType, mapValueType, structOf } from '../karmada/go-types/types.ts'
import type { Evidence } from './evidence.ts'
import { EACH } from './steps.ts'
import { namedKeys, type Usage } from './usage.ts'
import { isAmountKey, isCountKey, isNameKey, isTimeKey, soundsWell } from './vocabulary.ts'

export type ValueType = 'map' | 'list' | 'number' | 'string' | 'boolean'

const typesByName = new Map<string | undefined, ValueType>([
  ['object', 'map'],
  ['array', 'list'],
  ['integer', 'number'],
  ['number', 'number'],
  ['string', 'string'],
  ['boolean', 'boolean'],
])

export const shownType = ({ schema, seen: [sample] }: Evidence): ValueType | undefined =>
  typesByName.get(schema?.type) ?? (Array.isArray(sample) ? 'list' : typesByName.get(typeof sample))

function typeInGo(goType: string | undefined): ValueType | undefined {
  if (!goType || ['any', 'Quantity', 'IntOrString'].includes(goType)) return undefined
  if (listEntryType(goType)) return 'list'
  if (mapValueType(goType) || structOf(goType) || goType === 'Condition') return 'map'
  return goType === 'bool' ? 'boolean' : goType.startsWith('int') ? 'number' : 'string'
}

function typeByUse(usage: Usage, key: string): ValueType | undefined {
  const { uses, constants, children } = usage
  if (namedKeys(usage).length > 0) return 'map'
  if (uses.has('list')) return 'list'
  // A helper that copies any value asks for its type, and walks it only if it is a table.
  const mayBeScalar = uses.has('typed') && namedKeys(children.get(EACH)).length === 0
  if (children.has(EACH) && !mayBeScalar) return uses.has('map') ? 'map' : 'list'
  const types = [...constants].map((constant) => typeof constant)
  if (uses.has('number')) return 'number'
  // Such a helper also compares it with the zero of every type.
  if (uses.has('typed') && types.includes('string') && types.includes('number')) return undefined
  if (uses.has('string') || usage.patterns.size > 0) return 'string'
  if (uses.has('sized')) return types.includes('string') || isNameKey(key) ? 'string' : 'list'
  if (types.includes('boolean')) return 'boolean'
  if (isAmountKey(key) && !uses.has('ordered')) return 'string'
  if (uses.has('numeric') || (types.includes('number') && usage.goType !== 'Quantity')) return 'number'
  return undefined
}

function typeByName(key: string, { uses, constants, peers }: Usage): ValueType {
  if ([...constants].some((constant) => typeof constant === 'string') && !constants.has(0)) return 'string'
  if ([key, ...peers].some(isCountKey) || (uses.has('ordered') && !isTimeKey(key))) return 'number'
  const isSwitch =
    soundsWell(key) || /^(is|has|auto)[A-Z]|[eE]nabled$|^(paused|suspend(ed)?|degraded|autoscale)$/.test(key)
  const isWord = !/[A-Z]/.test(key)
  return isSwitch && !isTimeKey(key) && !isNameKey(key) && (uses.has('tested') || isWord)
    ? 'boolean'
    : 'string'
}

/** By its type in Kubernetes, or else by the scripts' use of it, or else by its key. */
export function guessedType(key: string, { goType, usage, schema }: Evidence, usual?: ValueType): ValueType {
  const type = typeInGo(goType) ?? typeByUse(usage, key) ?? usual ?? typeByName(key, usage)
  return schema?.['x-kubernetes-int-or-string'] && type !== 'number' ? 'string' : type
}
