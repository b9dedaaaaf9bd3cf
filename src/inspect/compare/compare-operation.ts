import { loadChain } from '../../karmada/chain/chain.ts'
import type { Context } from '../../karmada/context.ts'
import type { Draft, Target } from '../../karmada/model.ts'
import type { Operation } from '../../karmada/operations.ts'
import { wellMember } from '../../resource/members.ts'
import type { Unchecked } from '../../text/diagnostic.ts'
import { unfinished } from '../../text/verdict.ts'
import { listed } from '../../text/words.ts'
import { describeOperation } from '../describe/describe.ts'
import { Budget } from '../search/budget.ts'
import { missedLines } from '../search/coverage.ts'
import { isSameAnswer } from '../search/difference.ts'
import type { Input } from '../search/input.ts'
import { inputSpace } from '../search/input-space.ts'
import { search } from '../search/search.ts'
import { generatedStarts, givenStarts, inputFor } from '../search/starts.ts'
import { loadSubjectAmong, type Subject } from '../search/subject.ts'
import { varietyFor } from '../search/variety.ts'
import { changedLines } from './changed-lines.ts'
import { type ChangedRow, changedRows } from './changed-rows.ts'
import { type Change, changesIn } from './changes.ts'
import { type Example, examplesOf } from './examples.ts'
import { type Both, callBoth, onBoth, type PairedCall, saysNothing, sides } from './pair.ts'

/** Two versions of what a control plane holds for one kind, and what is known about its objects. */
export interface Versions extends Both<readonly Draft[]>, Omit<Context, 'draft' | 'installed'> {
  target: Target
}

export interface OperationComparison {
  operation: Operation
  /** `unchanged` has the same script on both sides. `unknown` has no difference, but was not wholly searched. */
  verdict: 'unchanged' | 'same' | 'differs' | 'unknown'
  inputs: number
  /** How many lines of each version's scripts can run, and how many did. */
  coverage: Both<{ lines: number; ran: number }>
  changedRows: ChangedRow[]
  examples: Example[]
  /** Changes for which there was no room for an example. */
  otherChanges: Change[]
  notChecked: Unchecked[]
}

/** Some seconds of work. The user's inputs may take as much again, and shrinking half as much. */
export const COMPARISON_STEPS = 60_000_000
const PATIENCE = 500
const MAX_LINES_NAMED = 10
const OBSERVED = { coverage: true, recordReads: true }

function gapsOf(calls: PairedCall[], told: PairedCall[], isWhole: boolean): Unchecked[] {
  const declined = calls
    .flatMap((call) => sides.map((side) => call[side].error))
    .find((error) => error?.stage === 'declined')
  const isAnswered = told.some((call) => call.before.results || call.after.results)
  const noAnswer =
    told.length > 0
      ? 'Both versions fail on every input that was tried.'
      : 'No input could be run on both versions.'
  return [
    ...(isAnswered ? [] : [{ id: 'no-answer', message: noAnswer }]),
    ...(declined ? [{ id: 'declined', message: declined.message.replace(/^Not checked: /, '') }] : []),
    ...(isWhole ? [] : [unfinished('The search ended early: the inputs are large or a script is slow.')]),
  ]
}

/** A version without a script answers as Karmada then does. */
export async function compareOperation(
  { before, after, target, ...known }: Versions,
  operation: Operation,
  steps = COMPARISON_STEPS,
): Promise<OperationComparison> {
  const chain = await loadChain({ ...known, customizations: before }, target)
  const chains = { before: chain, after: chain.withCustomizations(after) }
  const links = onBoth((side) => chains[side].linkOf(operation))
  const scripts = onBoth((side) => links[side].servers.map((draft) => draft.scripts[operation] ?? ''))
  const coverage = onBoth(() => ({ lines: 0, ran: 0 }))
  const blank = {
    operation,
    inputs: 0,
    coverage,
    changedRows: [],
    examples: [],
    otherChanges: [],
    notChecked: [],
  }
  if (JSON.stringify(scripts.before) === JSON.stringify(scripts.after))
    return { ...blank, verdict: 'unchanged' }
  if (sides.some((side) => links[side].source === 'bundled' && scripts[side].length === 0)) {
    const message = 'Without a script of yours, Karmada runs its bundled one, which was not given.'
    return { ...blank, verdict: 'unknown', notChecked: [{ id: 'not-imported', message }] }
  }

  // There is a subject for each script that runs, and the objects of each have what the others read too.
  const servers = sides.flatMap((side) =>
    links[side].servers.map((draft, index) => ({
      side,
      index,
      context: { ...known, draft, installed: { before, after }[side] },
    })),
  )
  const contexts = servers.map(({ context }) => context)
  const subjects = await Promise.all(contexts.map((context) => loadSubjectAmong(context, contexts)))
  const subject = subjects.at(-1) as Subject
  const sources = subjects.map((each) => each.sources[operation])
  const ownOf = onBoth((side) => subjects[servers.findIndex((server) => server.side === side)])
  const changed = changedLines(onBoth((side) => ownOf[side]?.sources[operation]))
  const tables = onBoth((side) => (ownOf[side] ? describeOperation(ownOf[side], operation).rows : []))

  const generated = subjects.toReversed().map((each) => generatedStarts(each, operation))
  const given = [...givenStarts(subject, operation)]
  const budget = new Budget(steps * (given.length > 0 ? 2 : 1), known.release)
  const hasRule = sides.some((side) => links[side].source === 'built-in')
  const space = inputSpace({
    subject,
    operation,
    starts: [
      // Small inputs come first, since what a large one shows anew is costly to follow up.
      ...generated.flatMap((each) => each.slice(0, 1)),
      ...given,
      ...generated.flat(),
      inputFor(subject, operation, wellMember(subject.kind)),
      ...sides
        .flatMap((side) => tables[side].map(({ shownBy }) => shownBy))
        .filter((input) => isStorable(subject, input)),
    ],
    sources: hasRule ? [...sources, undefined] : sources,
    run: (input) => callBoth(chains, operation, input, budget, OBSERVED),
    runsOf: (call) => [
      ...servers.map(({ side, index }) => call[side].runs[index]),
      ...(hasRule ? [undefined] : []),
    ],
    aims: servers.map(({ side }) => changed[side]),
    suggest: varietyFor(sources),
  })
  const { tried, isWhole } = search(space, budget, { patience: PATIENCE })
  const calls = tried.map(({ outcome }) => outcome)
  const told = calls.filter((call) => !saysNothing(call))
  const notChecked = gapsOf(calls, told, isWhole)

  for (const [position, { side, index }] of servers.entries()) {
    const runs = told.flatMap((call) => call[side].runs[index] ?? [])
    coverage[side].lines += runs.find(({ trace }) => trace)?.trace?.runnable.length ?? 0
    coverage[side].ran += new Set(runs.flatMap(({ trace }) => trace?.ran ?? [])).size
    const source = index === 0 ? sources[position] : undefined
    const missed = source
      ? missedLines(subject, source, runs)
          .filter((line) => changed[side].has(line))
          .map(String)
      : []
    const lines = `line${missed.length > 1 ? 's' : ''} ${listed(missed, MAX_LINES_NAMED)}`
    const message = `No input reached the change at ${lines} of the ${side === 'before' ? 'old' : 'new'} script.`
    if (missed.length > 0) notChecked.push({ id: 'change-not-run', message })
  }

  const shrinking = new Budget(steps / 2, known.release)
  const run = (input: Input): PairedCall => callBoth(chains, operation, input, shrinking, OBSERVED)
  const differing = told.filter((call) => changesIn(operation, call).length > 0)
  /** A script that draws random numbers differs even from itself. */
  const repeats = (call: PairedCall): boolean => {
    const again = sides.some((side) => call[side].error?.timedOut) ? call : run(call.input)
    return sides.every((side) => isSameAnswer(operation, call[side].results, again[side].results))
  }
  const isErratic = shrinking.attempt(() => !differing.slice(0, 10).every(repeats))
  if (isErratic)
    notChecked.push({ id: 'erratic', message: 'A version gives different answers to one input.' })
  const { examples, left } = examplesOf(isErratic ? [] : differing, {
    subject,
    operation,
    run,
    attempt: (work) => shrinking.attempt(work),
  })

  function healthOf(side: keyof Both<unknown>, { args }: Input): string | undefined {
    const { results, error } = chains[side].call(operation, args, { maxSteps: 100_000 })
    return error
      ? error.stage === 'declined' || error.timedOut
        ? undefined
        : 'fails'
      : results?.healthy
        ? 'healthy'
        : 'unhealthy'
  }
  const isComparable = operation === 'InterpretHealth' || sides.every((side) => tables[side].length > 0)
  return {
    operation,
    verdict: examples.length > 0 ? 'differs' : notChecked.length > 0 ? 'unknown' : 'same',
    inputs: told.length,
    coverage,
    changedRows:
      examples.length > 0 && isComparable
        ? changedRows(tables, operation === 'InterpretHealth' ? healthOf : undefined)
        : [],
    examples,
    otherChanges: left,
    notChecked,
  }
}

/** The row for "any other value" steps outside the CRD's enum. */
const isStorable = ({ kind }: Subject, { args }: Input): boolean =>
  args.observed?.status === undefined || kind.root.child('status').allows(args.observed.status)
