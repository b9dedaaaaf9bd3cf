import type { Args, Read } from '../../karmada/types.ts'
import type { Kind } from '../generate/kind.ts'
import { Dice, mutate } from './mutate.ts'
import { type Both, onBoth, type Pair, type PairedCall, readsOf, sides } from './pair.ts'
import type { Starts } from './starts.ts'

/** In VM instructions: a second or two. */
const WORK = 30_000_000
/** The search ends after this many changes in a row that led nowhere new. */
const PATIENCE = 1000
const MAX_CHANGES = 4
const NEARBY_LINES = [-2, -1, 0, 1, 2]

export interface Search {
  found?: PairedCall
  /** How many different inputs were run, and on how many of them a version gave a result. */
  inputs: number
  answered: number
  /** How many of the user's inputs there was no time for. */
  unrun: number
  /** Whether the search ended before the derived inputs did. */
  isCut?: true
  /** Whether a version gave two answers to one input. */
  isErratic: boolean
  /** For each script of a version, the lines that can run, each with whether it did. */
  lines: Both<Map<number, boolean>[]>
}

interface Lead {
  args: Args
  reads: Read[]
  /** Those at or near a changed line. */
  focus: Read[]
}

/**
 * Runs the starting inputs, then changes those that took a course of their own, most of all the ones that reach a
 * changed line, until the versions differ or the work is spent.
 */
export function search(
  pair: Pair,
  { given, derived }: Starts,
  kinds: Kind[],
  changedLines: Both<Set<number>>,
  hasTime: () => boolean,
): Search {
  const result: Search = { inputs: 0, answered: 0, unrun: 0, isErratic: false, lines: onBoth(() => []) }
  const tried = new Set<string>()
  const courses = new Set<string>()
  const leads: Lead[] = []
  const hotLeads: Lead[] = []

  function keep(args: Args): void {
    const call = pair.call(args, { coverage: true, recordReads: true })
    const focus = sides.flatMap((side) =>
      call[side].runs.flatMap(({ reads = [] }) =>
        reads.filter(({ line }) => NEARBY_LINES.some((away) => changedLines[side].has(line + away))),
      ),
    )
    const lead = { args, reads: readsOf(call, pair.operation), focus }
    const isHot = sides.some((side) =>
      call[side].runs.some(({ trace }) => trace?.ran.some((line) => changedLines[side].has(line))),
    )
    leads.push(lead)
    if (isHot && call.after.results) hotLeads.push(lead)
  }

  /** Whether the input led somewhere new. */
  function attempt(args: Args): boolean {
    if (tried.size === tried.add(JSON.stringify(args)).size) return false
    const call = pair.call(args, { coverage: true })
    if (sides.some((side) => pair.saysNothing(call[side]))) return false
    result.inputs++
    if (call.before.results || call.after.results) result.answered++
    const known = courses.size
    for (const side of sides) {
      call[side].runs.forEach(({ trace, error, results }, script) => {
        result.lines[side][script] ??= new Map(trace?.runnable.map((line) => [line, false]))
        for (const line of trace?.ran ?? []) result.lines[side][script].set(line, true)
        const name = `${side} ${script} ${error?.line}`
        // A statement that follows another for the first time stands for a branch not yet taken.
        for (const [index, mark] of trace?.reached.entries() ?? [])
          courses.add(`${name} ${trace?.reached[index - 1]} ${mark}`)
        courses.add(`${name} ${results?.healthy === true && trace?.reached}`)
      })
    }
    if (pair.differs(call)) {
      if (pair.repeats(call)) result.found = pair.call(args, { recordReads: true })
      else result.isErratic = true
    }
    if (courses.size > known && !result.found) keep(args)
    return courses.size > known
  }

  for (const [index, args] of given.entries()) {
    if (!hasTime()) return { ...result, unrun: given.length - index }
    attempt(args)
    if (result.found) return result
  }

  const limit = pair.work + WORK
  for (const args of derived) {
    if (pair.work > limit || !hasTime()) return { ...result, isCut: true }
    attempt(args)
    if (result.found) return result
  }

  const dice = new Dice()
  for (let idle = 0; idle < PATIENCE && pair.work < limit && !result.found && hasTime(); idle++) {
    const lead = (dice.below(4) > 0 && dice.pick(hotLeads)) || dice.pick(leads)
    const kind = dice.pick(kinds)
    if (!lead || !kind) break
    let { args } = lead
    for (let changes = 1 + dice.below(MAX_CHANGES); changes > 0; changes--) {
      const reads = lead.focus.length > 0 && dice.below(2) === 0 ? lead.focus : lead.reads
      args = mutate(args, reads, pair.operation, kind, dice)
    }
    if (attempt(args)) idle = 0
  }
  return result
}
