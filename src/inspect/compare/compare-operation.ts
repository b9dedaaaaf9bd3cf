import { type Answer, loadChain } from '../../karmada/chain/chain.ts'
import type { Context } from '../../karmada/context.ts'
import type { Draft, Target } from '../../karmada/model.ts'
import type { Operation } from '../../karmada/operations.ts'
import type { Args } from '../../karmada/types.ts'
import type { Unchecked } from '../../text/diagnostic.ts'
import { lineDiff } from '../../text/line-diff.ts'
import { counted } from '../../text/words.ts'
import { loadKind } from '../generate/kind.ts'
import { type Both, onBoth, Pair, sides } from './pair.ts'
import { type Search, search } from './search.ts'
import { shrink } from './shrink.ts'
import { startsOf } from './starts.ts'

/** Two versions of what a control plane holds for one kind, and what is known about its objects. */
export interface Versions extends Both<readonly Draft[]>, Omit<Context, 'draft' | 'installed'> {
  target: Target
}

export interface OperationComparison {
  operation: Operation
  /** `unchanged` has the same script on both sides. `unknown` could not be compared at all. */
  verdict: 'unchanged' | 'same' | 'differs' | 'unknown'
  inputs: number
  /** How many lines of each version's scripts can run, and how many did. */
  coverage: Both<{ lines: number; ran: number }>
  /** The smallest input found on which the versions differ. */
  difference?: Both<Answer> & { args: Args }
  notChecked: Unchecked[]
}

/** Shrinking may cost as much again as a search, in VM instructions. */
const SHRINK_WORK = 20_000_000
const MAX_LINES_NAMED = 10

function changedLinesOf(scripts: Both<string>): Both<Set<number>> {
  const lines = lineDiff(...(sides.map((side) => scripts[side].replace(/^[ \t]+/gm, '')) as [string, string]))
  return onBoth((side) => {
    const own = lines.filter(({ change }) => change !== (side === 'before' ? 'added' : 'removed'))
    return new Set(own.flatMap(({ change }, index) => (change === 'same' ? [] : index + 1)))
  })
}

function gapsOf(
  { found, inputs, answered, unrun, isCut, isErratic, lines }: Search,
  changed: Both<Set<number>>,
): Unchecked[] {
  if (found) return []
  const gaps: Unchecked[] = []
  if (answered === 0) {
    const message =
      inputs > 0
        ? 'Both versions fail on every input that was tried.'
        : 'No input could be run on both versions.'
    gaps.push({ id: 'no-answer', message })
  }
  if (isCut)
    gaps.push({
      id: 'search-cut',
      message: 'The search ended early: the inputs are large or a script is slow.',
    })
  if (unrun > 0)
    gaps.push({ id: 'out-of-time', message: `There was no time for ${counted(unrun, 'input')}.` })
  if (isErratic) gaps.push({ id: 'erratic', message: 'A version gives different answers to one input.' })
  for (const side of answered > 0 ? sides : []) {
    const missed = [...changed[side]].filter((line) => lines[side][0]?.get(line) === false)
    if (missed.length === 0) continue
    const named =
      missed.slice(0, MAX_LINES_NAMED).join(', ') + (missed.length > MAX_LINES_NAMED ? ' and more' : '')
    const script = side === 'before' ? 'old' : 'new'
    const message = `No input reached the change at line${missed.length > 1 ? 's' : ''} ${named} of the ${script} script.`
    gaps.push({ id: 'change-not-run', message })
  }
  return gaps
}

/** A version without a script answers as Karmada then does. `milliseconds` bounds what counting cannot see. */
export async function compareOperation(
  { before, after, target, ...known }: Versions,
  operation: Operation,
  milliseconds = 30_000,
): Promise<OperationComparison> {
  const deadline = performance.now() + milliseconds
  const chain = await loadChain({ ...known, customizations: before }, target)
  const chains = { before: chain, after: chain.withCustomizations(after) }
  const links = onBoth((side) => chains[side].linkOf(operation))
  const scripts = onBoth((side) => links[side].servers.map((draft) => draft.scripts[operation] ?? ''))
  const coverage = onBoth(() => ({ lines: 0, ran: 0 }))
  const blank = { operation, inputs: 0, coverage, notChecked: [] }
  if (JSON.stringify(scripts.before) === JSON.stringify(scripts.after))
    return { ...blank, verdict: 'unchanged' }
  if (sides.some((side) => links[side].source === 'bundled' && scripts[side].length === 0)) {
    const message = 'Without a script of yours, Karmada runs its bundled one, which was not given.'
    return { ...blank, verdict: 'unknown', notChecked: [{ id: 'not-imported', message }] }
  }

  const contexts = sides.flatMap((side) =>
    links[side].servers.map((draft): Context => ({ ...known, draft, installed: { before, after }[side] })),
  )
  const kinds = await Promise.all(contexts.map(loadKind))
  const pair = new Pair(operation, chains, known.release)
  const changed = changedLinesOf(onBoth((side) => scripts[side].join('\n')))
  const searched = search(
    pair,
    startsOf(kinds, operation),
    kinds,
    changed,
    () => performance.now() < deadline,
  )
  const { found, inputs, answered, isErratic, unrun, lines } = searched
  for (const side of sides) {
    const all = lines[side].flatMap((script) => [...script.values()])
    coverage[side] = { lines: all.length, ran: all.filter(Boolean).length }
  }
  const [kind] = kinds.slice(-1)
  const limit = pair.work + SHRINK_WORK
  const mayGoOn = (): boolean => pair.work < limit && performance.now() < deadline + milliseconds / 4
  return {
    operation,
    verdict: found ? 'differs' : answered === 0 || isErratic || unrun > 0 ? 'unknown' : 'same',
    inputs,
    coverage,
    difference: found && kind && shrink(pair, found, kind, mayGoOn),
    notChecked: gapsOf(searched, changed),
  }
}
