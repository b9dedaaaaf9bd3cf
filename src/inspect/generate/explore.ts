import type { Samples } from '../../karmada/model.ts'
import type { Args, Read, Run } from '../../karmada/types.ts'
import { formatSteps, stepsOf } from '../flow/shape.ts'
import { Budget, GIVEN_WORK, SEARCH_WORK } from '../probing/budget.ts'
import type { Source } from '../source/source.ts'
import { deadLines } from './dead-lines.ts'
import type { Kind } from './kind.ts'
import { argsFor, propagated } from './starts.ts'
import { callVariations, type Variation, variationsAt } from './variations.ts'

/** Two branches may share a line, so the search goes on for this long even if every line has run. */
const MIN_VARIATIONS = 30
const MAX_SAMPLES_AS_CLUSTERS = 4

export interface Start extends Variation {
  /** The user gave it for this operation, it was derived from a live object, or some of it is guessed. */
  origin: 'call' | 'sample' | 'generated'
  /** As the user typed it. */
  samples?: Samples
}

/** An input from which probes start. */
export interface Seed extends Start {
  run: Run
  /** The lines that no earlier seed ran. */
  lines: number[]
  /** The keys of the fields that it uses in a way that no earlier seed did. */
  focus: Set<string | number>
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
  const own = calls.filter((call) => call.operation === operation)
  return [
    ...own.map(({ args, samples }): Start => ({ name: 'this input', args, samples, origin: 'call' })),
    ...members.map((member, index): Start => {
      const clusters =
        index === 0 && members.length > 1 ? members.slice(0, MAX_SAMPLES_AS_CLUSTERS) : undefined
      const name = `the sample ${(member.metadata as { name: string }).name}`
      return { name, args: argsFor(kind, operation, member, clusters), origin: 'sample' }
    }),
  ]
}

/** Runs the user's inputs, then varies the generated one, if there is one, until every line has run or the budget ends. */
export function explore(kind: Kind, source: Source, given: Start[], generated?: Args): Exploration {
  const { release } = kind.context
  const { operation } = source
  const seeds: Seed[] = []
  const marks = new Set<string>()
  const ran = new Set<number>()
  const dead = deadLines(kind, source)
  let runnable: number[] | undefined
  const isNew = (mark: string): boolean => marks.size < marks.add(mark).size

  function attempt(start: Start, budget: Budget): Seed & { isNovel: boolean } {
    const run = budget.run(operation, source.text, start.args, { coverage: true, recordReads: true })
    const { trace, error, reads = [], results } = run
    runnable ??= trace?.runnable.filter((line) => !dead.has(line))
    if (error)
      return {
        ...start,
        run,
        lines: [],
        focus: new Set(),
        isNovel: isNew(`error ${error.line} ${error.message}`),
      }
    const before = marks.size
    for (const mark of [...(trace?.reached ?? []), `healthy ${results?.healthy}`]) marks.add(String(mark))
    const lines = (trace?.ran ?? []).filter((line) => ran.size < ran.add(line).size)
    const newReads = reads.filter(({ input, path, line }) =>
      isNew(`${line} ${input} ${formatSteps(stepsOf(path))}`),
    )
    const focus = new Set([...newReads.map(lastKeyOf), ...lines.flatMap((line) => source.keysOn(line))])
    return { ...start, run, lines, focus, isNovel: marks.size > before }
  }

  const budget = new Budget(GIVEN_WORK, release)
  const repeats: Seed[] = []
  budget.attempt(() => {
    for (const start of given) {
      const seed = attempt(start, budget)
      ;(seed.isNovel ? seeds : repeats).push(seed)
    }
  })
  const unrun = given.length - seeds.length - repeats.length

  const search = new Budget(SEARCH_WORK, release)
  search.attempt(() => {
    if (!generated) return
    const full = attempt({ name: 'a generated input', args: generated, origin: 'generated' }, search)
    seeds.push(full)
    const queue: Seed[] = [full]
    let count = 0
    for (const seed of queue) {
      for (const { name, args } of variationsOf(
        kind,
        source,
        seed.args,
        seed === full ? seed.run.reads : readsInFocus(seed),
        seed === full,
      )) {
        const isCovered =
          runnable?.every((line) => ran.has(line)) &&
          (operation !== 'InterpretHealth' || marks.has('healthy true'))
        if (++count > MIN_VARIATIONS && isCovered) return
        const next = attempt({ name, args, origin: 'generated' }, search)
        if (next.isNovel) seeds.push(next)
        if (next.isNovel && !next.run.error) queue.push(next)
      }
    }
  })
  const reached = new Set([...ran, ...seeds.flatMap(({ run }) => run.trace?.ran ?? [])])
  return {
    seeds: [...seeds, ...repeats],
    missed: runnable?.filter((line) => !reached.has(line)) ?? [],
    unrun,
  }
}

export const lastKeyOf = ({ path }: Pick<Read, 'path'>): string | number => stepsOf(path).at(-1) ?? ''

const readsInFocus = ({ run, focus }: Seed): Read[] =>
  (run.reads ?? []).filter((read) => focus.has(lastKeyOf(read)))

/** The one-step changes of the places read, a change of each place before a second of any. */
export function* variationsOf(
  kind: Kind,
  { operation }: Source,
  args: Args,
  reads: Read[] = [],
  ofCall = true,
): Generator<Variation> {
  if (ofCall) yield* callVariations(kind, operation, args)
  const lastItem = (args.items?.length ?? 0) - 1
  const inLastItem = (read: Read): Read =>
    read.input === 'status' ? { ...read, path: read.path.with(0, lastItem) } : read
  const places = new Map(reads.map(inLastItem).map((read) => [`${read.input} ${read.path}`, read]))
  let open = [...places.values()].map((place) => variationsAt(kind, operation, args, place))
  while (open.length > 0) {
    const unfinished: typeof open = []
    for (const variations of open) {
      const next = variations.next()
      if (next.done) continue
      unfinished.push(variations)
      yield next.value
    }
    open = unfinished
  }
}
