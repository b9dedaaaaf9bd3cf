import { nearest } from '../text/nearest.ts'
import { EMPTIES_DECISIONS, Misconfiguration } from './misconfiguration.ts'
import type { ScoreCoordinate, Stored } from './model.ts'

export const POLICY_PATH: string[] = ['spec', 'prioritizerPolicy']

const builtIns = ['Balance', 'Steady', 'ResourceAllocatableCPU', 'ResourceAllocatableMemory'] as const
export type BuiltIn = (typeof builtIns)[number]

export interface Prioritizer {
  name: string
  scorer: BuiltIn | { resourceName: string; scoreName: string }
  /** Of all its entries together. */
  weight: number
  /** False when every entry has weight 0. */
  runs: boolean
  /** Its last entry in `configurations`. Absent: Additive mode added it. */
  entry?: { index: number; weight: number }
}

interface Entry {
  scoreCoordinate: ScoreCoordinate
  weight: number
  index?: number
}

const suggestion = (word: string, names: readonly string[]): string => {
  const meant = nearest(word, names)
  return meant ? `Did you mean ${meant}?` : `Use one of ${names.join(', ')}.`
}

function entriesOf(placement: Stored<'Placement'>): Entry[] {
  const { mode = '', configurations = [] } = placement.spec.prioritizerPolicy ?? {}
  if (!['', 'Additive', 'Exact'].includes(mode)) {
    const advice = `${suggestion(mode, ['Additive', 'Exact'])} ${EMPTIES_DECISIONS}`
    throw new Misconfiguration(
      `incorrect prioritizer policy mode: ${mode}`,
      placement,
      [...POLICY_PATH, 'mode'],
      advice,
    )
  }
  const added = (mode === 'Exact' ? [] : ['Steady', 'Balance']).map(
    (builtIn): Entry => ({ scoreCoordinate: { type: 'BuiltIn', builtIn }, weight: 1 }),
  )
  // The hub keys weights by a struct in which `addOn` is a pointer, so entries that have one never replace another.
  const entries = new Map<string | number, Entry>()
  for (const [i, entry] of [
    ...added,
    ...configurations.map((each, index) => ({ ...each, index })),
  ].entries()) {
    const { type, builtIn = '', addOn } = entry.scoreCoordinate
    entries.set(addOn ? i : `${type}/${builtIn}`, entry)
  }
  return [...entries.values()]
}

function misconfiguration(
  placement: Stored<'Placement'>,
  { scoreCoordinate, index = 0 }: Entry,
): Misconfiguration {
  const { type, builtIn = '', addOn } = scoreCoordinate
  const path = [...POLICY_PATH, 'configurations', index, 'scoreCoordinate']
  if (type === 'AddOn')
    return new Misconfiguration('addOn should not be empty', placement, path, EMPTIES_DECISIONS)
  const advice = addOn ? 'Add "type: AddOn": the type is BuiltIn by default.' : suggestion(builtIn, builtIns)
  const message = `incorrect builtin prioritizer: ${builtIn}`
  return new Misconfiguration(message, placement, [...path, 'builtIn'], `${advice} ${EMPTIES_DECISIONS}`)
}

/** The Placement's prioritizers, those that weight 0 switches off included. */
export function prioritizersOf(placement: Stored<'Placement'>): Prioritizer[] {
  const prioritizers = new Map<string, Prioritizer>()
  for (const entry of entriesOf(placement)) {
    const { scoreCoordinate, weight, index } = entry
    const { type, builtIn, addOn } = scoreCoordinate
    const scorer = type === 'AddOn' ? addOn : builtIns.find((name) => name === builtIn)
    if (!scorer && weight !== 0) throw misconfiguration(placement, entry)
    if (!scorer) continue
    const name = typeof scorer === 'string' ? scorer : `AddOn/${scorer.resourceName}/${scorer.scoreName}`
    const earlier = prioritizers.get(name)
    prioritizers.set(name, {
      name,
      scorer,
      weight: weight + (earlier?.weight ?? 0),
      runs: weight !== 0 || Boolean(earlier?.runs),
      entry: index === undefined ? undefined : { index, weight },
    })
  }
  return [...prioritizers.values()]
}
