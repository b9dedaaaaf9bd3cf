import { listEntryType, mapValueType, structOf } from '../../karmada/go-types/types.ts'
import { isObject } from '../../kube/json.ts'
import { EACH, namedKeys, type Scalar, type Shape } from '../flow/shape.ts'
import { exampleOf } from './pattern-example.ts'
import type { Slot } from './slot.ts'
import { isPhaseKey, soundsFailed, soundsUnwell, soundsWell } from './words.ts'

export type ValueType = 'map' | 'list' | 'number' | 'string' | 'boolean'

/** Counts and generations all start from one number, so that a generated object is up to date and complete. */
export const COUNT = 3
const TIME = '2026-01-05T08:00:00Z'
const AMOUNTS = new Map([
  ['cpu', '500m'],
  ['memory', '512Mi'],
  ['storage', '10Gi'],
  ['ephemeral-storage', '1Gi'],
])

/** One of these fits most patterns of a CRD. */
const STAND_INS = 'example Example 1 1m example.com example.com/v1 https://example.com /example v1.0.0'.split(
  ' ',
)

const SCHEMA_TYPES = new Map<string | undefined, ValueType>([
  ['object', 'map'],
  ['array', 'list'],
  ['integer', 'number'],
  ['number', 'number'],
  ['string', 'string'],
  ['boolean', 'boolean'],
])

const isCountKey = (key: string): boolean =>
  /(replicas|count|generation|port|pods|scheduled|parallelism)$|^(number|num|min|max|total)/i.test(key)
const isTimeKey = (key: string): boolean => /(Time|Timestamp|At)$/.test(key)
const isNameKey = (key: string): boolean => /name(space)?$/i.test(key)

export const isAmountKey = (key: string): boolean => AMOUNTS.has(key)

function typeInGo(goType: string | undefined): ValueType | undefined {
  if (!goType || ['any', 'Quantity', 'IntOrString'].includes(goType)) return undefined
  if (listEntryType(goType)) return 'list'
  if (mapValueType(goType) || structOf(goType) || goType === 'Condition') return 'map'
  return goType === 'bool' ? 'boolean' : goType.startsWith('int') ? 'number' : 'string'
}

function typeByUse(shape: Shape, key: string): ValueType | undefined {
  const { uses, constants, children } = shape
  if (namedKeys(shape).length > 0) return 'map'
  if (uses.has('list')) return 'list'
  // A helper that copies any value asks for its type, and walks it only if it is a table.
  const mayBeScalar = uses.has('typed') && namedKeys(children.get(EACH)).length === 0
  if (children.has(EACH) && !mayBeScalar) return uses.has('map') ? 'map' : 'list'
  const types = [...constants].map((constant) => typeof constant)
  if (uses.has('number')) return 'number'
  // Such a helper also compares it with the zero of every type.
  if (uses.has('typed') && types.includes('string') && types.includes('number')) return undefined
  if (uses.has('string') || shape.patterns.size > 0) return 'string'
  if (uses.has('sized')) return types.includes('string') || isNameKey(key) ? 'string' : 'list'
  if (types.includes('boolean')) return 'boolean'
  if (isAmountKey(key) && !uses.has('ordered')) return 'string'
  if (uses.has('numeric') || (types.includes('number') && shape.goType !== 'Quantity')) return 'number'
  return undefined
}

function typeByName({ key, shape, steps }: Slot): ValueType {
  const { uses, constants, peers } = shape
  if (steps.length === 1 && (key === 'spec' || key === 'status')) return 'map'
  if ([...constants].some((constant) => typeof constant === 'string') && !constants.has(0)) return 'string'
  if ([key, ...peers].some(isCountKey) || (uses.has('ordered') && !isTimeKey(key))) return 'number'
  const isSwitch =
    soundsWell(key) || /^(is|has|auto)[A-Z]|[eE]nabled$|^(paused|suspend(ed)?|degraded|autoscale)$/.test(key)
  return isSwitch && !isTimeKey(key) && !isNameKey(key) && (uses.has('tested') || !/[A-Z]/.test(key))
    ? 'boolean'
    : 'string'
}

/** The CRD says it, or else the samples, Kubernetes, the scripts' use of it, or its name. */
export function typeOf(slot: Slot): ValueType {
  const [sample] = slot.seen
  const shown = Array.isArray(sample)
    ? 'list'
    : isObject(sample)
      ? 'map'
      : sample !== undefined && typeof sample
  return (
    SCHEMA_TYPES.get(slot.schema?.type) ??
    ((shown as ValueType | false) || undefined) ??
    typeInGo(slot.goType) ??
    typeByUse(slot.shape, slot.key) ??
    typeByName(slot)
  )
}

function numbersFor({ key, shape, schema }: Slot): number[] {
  const constants = [...shape.constants].filter((constant) => typeof constant === 'number')
  const { minimum = Math.min(0, ...constants), maximum = Infinity } = schema ?? {}
  const near = constants.flatMap((constant) => [constant, constant + 1, constant - 1])
  const usual = soundsFailed(key) && !/max|min|limit/i.test(key) ? [0, 1] : [COUNT, COUNT - 1]
  return [...usual, ...near, 0, COUNT + 1, minimum, maximum].filter(
    (number) =>
      Number.isFinite(number) &&
      number >= minimum &&
      number <= maximum &&
      (schema?.type !== 'integer' || Number.isInteger(number)) &&
      (number !== 0 || key !== 'generation'),
  )
}

/** A text that suits the key and equals no constant. Fields that are compared with each other get the same. */
export function placeholderFor({ key, shape, goType, parent, schema }: Slot): string {
  if (isAmountKey(key) || goType === 'Quantity' || schema?.pattern?.includes('KMGTPE'))
    return shape.uses.has('numeric') ? '2' : (AMOUNTS.get(key) ?? '2')
  if (isTimeKey(key) || goType === 'Time' || schema?.format === 'date-time') return TIME
  if (shape.uses.has('numeric') || isCountKey(key)) return String(COUNT)
  if (key === 'image') return 'registry.example.com/app:1.0'
  if (key === 'apiVersion') return 'v1'
  if (isPhaseKey(key)) return 'Running'
  const [name = key] = [key === 'name' && parent ? parent.key : key, ...shape.peers].sort()
  return `my-${name
    .replace(/^.*\/|Name$|Ref$/g, '')
    .replace(/(?<=[a-z])(?=[A-Z])/g, '-')
    .toLowerCase()}`
}

function textsFor(slot: Slot): string[] {
  const { key, shape, parent } = slot
  if (parent?.goType === 'Condition' && key === 'status') return ['True', 'False', 'Unknown']
  const placeholder = placeholderFor(slot)
  const constants = [...shape.constants].filter((constant) => typeof constant !== 'boolean').map(String)
  const examples = [...shape.patterns].map(exampleOf)
  if (!placeholder.startsWith('my-') && !isPhaseKey(key))
    return [
      placeholder,
      placeholder.replace(/^\d+/, (digits) => String(Number(digits) + 1)),
      ...examples,
      ...constants,
    ]
  // Patterns that stand beside one for a failure are most likely words for trouble too.
  const likely = [
    ...(examples.some(soundsFailed) ? [] : examples),
    ...(isNameKey(key) ? [] : constants),
  ].filter((text) => text && !soundsUnwell(text))
  const others = isPhaseKey(key) ? ['Failed'] : []
  return [...constants.filter(soundsWell), ...likely, placeholder, ...examples, ...constants, ...others]
}

/** The values worth trying in a slot that holds no table, the likeliest of a healthy object first. */
export function candidatesFor(slot: Slot): Scalar[] {
  const { schema, key, seen } = slot
  const type = typeOf(slot)
  const isWell = !soundsUnwell(key)
  const guessed: Scalar[] =
    type === 'boolean' ? [isWell, !isWell] : type === 'number' ? numbersFor(slot) : textsFor(slot)
  const isScalar = (value: unknown): value is Scalar => typeof value === type
  const shown = [...new Set(seen.filter(isScalar))].slice(0, 4)
  const allowed = schema?.enum?.filter(isScalar)
  const all = [...new Set([...shown, ...guessed, ...(allowed ?? [])])].filter(
    (value) => allowed?.includes(value) ?? true,
  )
  const { pattern } = schema ?? {}
  const fits = (value: Scalar): boolean =>
    !pattern || typeof value !== 'string' || (slot.traits.matches?.(pattern, value) ?? true)
  const fitting = all.filter(fits)
  return fitting.length > 0 ? fitting : [STAND_INS.find(fits) ?? all[0] ?? '']
}
