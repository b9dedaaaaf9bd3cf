import type { Operation } from '../../karmada/operations.ts'
import type { Unchecked } from '../../text/diagnostic.ts'
import { unfinished } from '../../text/verdict.ts'
import { listed } from '../../text/words.ts'
import { Budget } from '../search/budget.ts'
import { explore } from '../search/explore.ts'
import type { Subject } from '../search/subject.ts'
import { describeAggregation } from './aggregation.ts'
import { describeHealth } from './health.ts'
import { describeReflection } from './reflection.ts'
import { describeRetention } from './retention.ts'
import type { Script, Table } from './row.ts'
import { describeDependencies, describeReplicas, describeRevision } from './spec-fields.ts'

const STEPS = 12_000_000
const MAX_LINES_NAMED = 8

const describers: Record<Operation, (script: Script) => Table> = {
  Retain: describeRetention,
  InterpretReplica: describeReplicas,
  InterpretComponent: describeReplicas,
  ReviseReplica: describeRevision,
  InterpretStatus: describeReflection,
  AggregateStatus: describeAggregation,
  InterpretHealth: describeHealth,
  InterpretDependency: describeDependencies,
}

/** What an operation's script does, found by running it. */
export function describeOperation(subject: Subject, operation: Operation): Table {
  const source = subject.sources[operation]
  const nothing = (gap: Unchecked): Table => ({ rows: [], notChecked: [gap] })
  if (!source) return nothing({ id: 'not-compiled', message: 'The script does not compile.' })
  const { trials, distinct, missed } = explore(subject, operation)
  const declined = trials.find(({ run }) => run.error?.stage === 'declined')?.run.error
  if (declined) return nothing({ id: 'declined', message: declined.message.replace(/^Not checked: /, '') })
  if (operation !== 'InterpretHealth' && trials.length > 0 && trials.every(({ run }) => run.error))
    return nothing({ id: 'no-answer', message: 'The script fails on every input that was tried.' })

  const budget = new Budget(STEPS, subject.release)
  const ran = new Set<number>()
  const run: Script['run'] = (input) => {
    const result = budget.run(operation, source.text, input.args, { coverage: true, recordReads: true })
    for (const line of result.trace?.ran ?? []) ran.add(line)
    return { ...input, run: result }
  }
  const table =
    trials.length > 0 &&
    budget.attempt(() => describers[operation]({ subject, source, budget, trials, distinct, run }))
  if (!table)
    return nothing(unfinished('The script is too slow, or its inputs are too large, to be described.'))
  const left = missed.filter((line) => !ran.has(line)).map(String)
  const message = `No input reached line${left.length > 1 ? 's' : ''} ${listed(left, MAX_LINES_NAMED)} of the script, so the rows may leave something out.`
  return {
    ...table,
    notChecked: [...table.notChecked, ...(left.length > 0 ? [{ id: 'lines-not-run', message }] : [])],
  }
}
