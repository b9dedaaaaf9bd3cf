import type { Samples } from '../../karmada/model.ts'
import { inputsOf } from '../../karmada/operations.ts'
import type { Args, Read, Run } from '../../karmada/types.ts'
import { getIn } from '../../kube/json.ts'
import { lineOf } from '../../lua/syntax/tree.ts'
import { groupBy } from '../../text/collections.ts'
import { Budget, GIVEN_WORK, SEARCH_WORK } from '../probing/budget.ts'
import { asText } from '../probing/wording.ts'
import type { Source } from '../source/source.ts'
import { Coverage, lastKeyOf, type News } from './coverage.ts'
import type { Kind } from './kind.ts'
import { argsFor, propagated } from './starts.ts'
import { callVariations, placeVariations, type Variation } from './variations.ts'

/** Where branches share a line, the search goes on for this long even if every line has run. */
const MIN_VARIATIONS = 30
/** It gives up after so many variations in a row that show nothing new. */
const MAX_FRUITLESS = 40
/** Recording reads is slow, so a script that makes more is first run without. */
const MANY_READS = 60
const MAX_CLUSTERS = 4

export interface Start extends Variation {
  /** The user gave it for this operation, it was derived from a live object, or some of it is guessed. */
  origin: 'call' | 'sample' | 'generated'
  /** As the user typed it. */
  samples?: Samples
}

/** An input from which probes start. */
export interface Seed extends Start, News {
  run: Run
}

export interface Exploration {
  /** Each takes a course of its own, or was given by the user. Those that fail are among them. */
  seeds: Seed[]
  /** The lines that no input reached. */
  missed: number[]
  /** How many of the user's inputs there was no budget to run. */
  unrun: number
}

export function givenStarts(kind: Kind, { operation }: Source): Start[] {
  const { calls, objects } = kind.context
  const members = objects.map(propagated)
  // The pane's input is often that of a case too.
  const own = groupBy(
    calls.filter((call) => call.operation === operation),
    ({ samples }) =>
      inputsOf(operation)
        .map((input) => samples[input])
        .join('\0'),
  )
  return [
    ...own.map(([{ args, samples }]): Start => ({ name: 'this input', args, samples, origin: 'call' })),
    ...members.map(
      (member, index): Start => ({
        name: `the sample ${asText(getIn(member, ['metadata', 'name']))}`,
        origin: 'sample',
        // Made on demand, since the budget may end long before the samples do.
        get args() {
          const clusters = index === 0 && members.length > 1 ? members.slice(0, MAX_CLUSTERS) : undefined
          return argsFor(kind, operation, member, clusters)
        },
      }),
    ),
  ]
}

/** Runs the user's inputs, then varies the generated one, if there is one, until every line has run. */
export function explore(kind: Kind, source: Source, given: Start[], generated?: Args): Exploration {
  const { release } = kind.context
  const coverage = new Coverage(kind, source)
  const plant = (start: Start, budget: Budget): Seed => {
    budget.reserve(source.nodes.length)
    const run = budget.run(source.operation, source.text, start.args, { coverage: true, recordReads: true })
    return { ...start, run, ...coverage.add(run) }
  }

  const own: Seed[] = []
  const budget = new Budget(GIVEN_WORK, release)
  budget.attempt(() => {
    for (const start of given) own.push(plant({ ...start }, budget))
  })

  const found: Seed[] = []
  const search = new Budget(SEARCH_WORK, release)
  const grow = (variation: Variation): Seed => plant({ ...variation, origin: 'generated' }, search)
  search.attempt(() => {
    if (!generated) return
    found.push(grow({ name: 'a generated input', args: generated }))
    for (const seed of repairs(kind, source, found[0] as Seed, grow)) found.push(seed)
    const full = found.at(-1) as Seed
    const isSlow = (full.run.reads?.length ?? 0) > MANY_READS
    const sharesLines = source
      .all('IfClause')
      .some((clause) => clause.body[0] && lineOf(clause.body[0]) === lineOf(clause))
    let [count, fruitless] = [0, 0]

    for (const seed of found) {
      const { args, run, focus } = seed
      if (run.error) continue
      const { obstacles } = coverage
      const reads = (run.reads ?? []).filter(
        (read) => seed === full || focus.has(lastKeyOf(read)) || obstacles.has(lastKeyOf(read)),
      )
      const isObstacle = (read: Read): boolean => obstacles.has(lastKeyOf(read))
      for (const variations of [
        seed === full ? callVariations(kind, source.operation, args) : [],
        placeVariations(kind, source.operation, args, reads.filter(isObstacle)),
        placeVariations(
          kind,
          source.operation,
          args,
          reads.filter((read) => !isObstacle(read)),
        ),
      ]) {
        for (const variation of variations) {
          if (coverage.isComplete && (!sharesLines || ++count > MIN_VARIATIONS)) return
          if (++fruitless > MAX_FRUITLESS) break
          if (
            isSlow &&
            !coverage.isNovel(search.run(source.operation, source.text, variation.args, { coverage: true }))
          )
            continue
          const next = grow(variation)
          if (next.isNovel) found.push(next)
          if (next.isNovel) fruitless = 0
        }
      }
      fruitless = 0
    }
  })

  const seeds = [...own.filter(({ isNovel }) => isNovel), ...found, ...own.filter(({ isNovel }) => !isNovel)]
  return { seeds, missed: coverage.missed, unrun: given.length - own.length }
}

/** A guess on which the script fails is changed, one step at a time, for as long as the script gets further. */
function* repairs(
  kind: Kind,
  source: Source,
  seed: Seed,
  grow: (variation: Variation) => Seed,
): Generator<Seed> {
  const progress = ({ run }: Seed): number => (run.error ? (run.reads?.length ?? 0) : Infinity)
  if (!seed.run.error) return
  for (const { args } of placeVariations(kind, source.operation, seed.args, seed.run.reads?.toReversed())) {
    const next = grow({ name: seed.name, args })
    if (progress(next) <= progress(seed)) continue
    yield next
    return yield* repairs(kind, source, next, grow)
  }
}
