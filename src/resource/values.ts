import type { Json } from '../kube/json.ts'
import { oncePer } from '../text/collections.ts'
import type { Field } from './field.ts'
import { exampleOf, exampleOfRegexp } from './pattern-examples.ts'
import type { Scalar } from './usage.ts'
import {
  isAmountKey,
  isCountKey,
  isNameKey,
  isPhaseKey,
  isTimeKey,
  soundsFailed,
  soundsUnwell,
  soundsWell,
} from './vocabulary.ts'

/** Counts and generations all start from one number, so that a generated object is up to date and complete. */
export const COUNT = 3
const MAX_FROM_SAMPLES = 4
const TIME = '2026-01-05T08:00:00Z'
const AMOUNTS = new Map([
  ['cpu', '500m'],
  ['memory', '512Mi'],
  ['storage', '10Gi'],
  ['ephemeral-storage', '1Gi'],
])

/** One of these fits most patterns and formats of a CRD. */
const STAND_INS = `example Example 1 2 1m 2m example.com example.com/v1 https://example.com /example v1.0.0
  a@example.com 10.0.0.1 10.0.0.0/8 ::1 YQ== 2026-01-05 00000000-0000-4000-8000-000000000000`.split(/\s+/)

export const isScalar = (value: Json | undefined): value is Scalar =>
  value !== undefined && typeof value !== 'object'

function numbersFor({ key, usage, schema }: Field): number[] {
  const constants = [...usage.constants].filter((constant) => typeof constant === 'number')
  const { minimum = Math.min(0, ...constants), maximum = Infinity, multipleOf = 1 } = schema ?? {}
  const near = constants.flatMap((constant) => [constant, constant + 1, constant - 1])
  const usual = soundsFailed(key) && !/max|min|limit/i.test(key) ? [0, 1] : [COUNT, COUNT - 1]
  const least = Math.ceil(minimum / multipleOf) * multipleOf
  const bounds = [least, least + multipleOf, maximum, maximum - 1]
  return [...usual, ...near, 0, COUNT + 1, ...(schema ? bounds : [minimum])].filter(
    (number) =>
      Number.isFinite(number) && (number >= minimum || maximum < 0) && (number !== 0 || key !== 'generation'),
  )
}

/** A text that suits the key and equals no constant. Fields that are compared with each other get the same. */
export function placeholderFor({ key, usage, goType, parent, schema }: Field): string {
  if (isAmountKey(key) || goType === 'Quantity' || schema?.pattern?.includes('KMGTPE'))
    return usage.uses.has('numeric') ? '2' : (AMOUNTS.get(key) ?? '2')
  if (isTimeKey(key) || goType === 'Time' || schema?.format === 'date-time') return TIME
  if (usage.uses.has('numeric') || isCountKey(key)) return String(COUNT)
  if (key === 'image') return 'registry.example.com/app:1.0'
  if (key === 'apiVersion') return 'v1'
  if (isPhaseKey(key)) return 'Running'
  const [name = key] = [key === 'name' && parent ? parent.key : key, ...usage.peers].sort()
  return `my-${name
    .replace(/^.*\/|Name$|Ref$/g, '')
    .replace(/(?<=[a-z])(?=[A-Z])/g, '-')
    .toLowerCase()}`
}

function textsFor(field: Field): string[] {
  const { key, usage, parent, schema } = field
  if (parent?.goType === 'Condition' && key === 'status') return ['True', 'False', 'Unknown']
  const placeholder = placeholderFor(field)
  const constants = [...usage.constants].filter((constant) => typeof constant !== 'boolean').map(String)
  const examples = [...usage.patterns].map(exampleOf)
  if (!placeholder.startsWith('my-') && !isPhaseKey(key)) {
    const next = placeholder.replace(/^\d+/, (digits) => String(Number(digits) + 1))
    return [placeholder, next, ...examples, ...constants]
  }
  // Patterns that stand beside one for a failure are most likely words for trouble too.
  const likely = [...(examples.some(soundsFailed) ? [] : examples), ...(isNameKey(key) ? [] : constants)]
  const listed = schema?.enum?.filter((value) => typeof value === 'string') ?? []
  return [
    ...[...constants, ...listed].filter(soundsWell),
    ...likely.filter((text) => text && !soundsUnwell(text)),
    field.allows(placeholder)
      ? placeholder
      : (standInsFor(field).find((text) => field.allows(text)) ?? placeholder),
    ...examples,
    ...constants,
    ...(isPhaseKey(key) ? ['Failed'] : []),
  ]
}

function guessesFor(field: Field): Scalar[] {
  const { type, key, schema } = field
  if (type === 'boolean') return soundsUnwell(key) ? [false, true] : [true, false]
  const guesses = type === 'number' ? numbersFor(field) : textsFor(field)
  if (!schema?.['x-kubernetes-int-or-string']) return guesses
  return [...guesses, COUNT, schema.pattern ? placeholderFor(field) : '50%']
}

/** For a field whose CRD refuses the usual guesses. */
function standInsFor({ schema }: Field): string[] {
  const { minLength = 0, maxLength, pattern = '' } = schema ?? {}
  const example = exampleOfRegexp(pattern)
  const others = [example.replace(/a(?!.*a)/, 'b'), example.replace(/1(?!.*1)/, '2')]
  return [...STAND_INS, example, ...others].map((text) =>
    text.slice(0, maxLength).padEnd(Math.min(minLength, 1000), text.at(-1) ?? 'a'),
  )
}

/**
 * The values worth trying in a field that holds no table, the likeliest of a healthy object first. The CRD allows
 * each, so the list is empty if no guess satisfies it. Samples add to the list, and take nothing from it.
 */
export const valuesFor: (field: Field) => Scalar[] = oncePer((field: Field) => {
  const { schema, seen } = field
  const allowed = (values: (Json | undefined)[]): Scalar[] =>
    [...new Set(values.filter(isScalar))].filter((value) => field.allows(value))
  const guessed = allowed([...guessesFor(field), schema?.default, ...(schema?.enum ?? [])])
  const standIns = guessed.length === 0 ? allowed(standInsFor(field)).slice(0, 3) : []
  const shown = allowed([...new Set(seen)].slice(0, MAX_FROM_SAMPLES))
  return [...new Set([...shown, ...guessed, ...standIns])]
})
