// "Never raises": each way in which the search made a script fail, and what the input lacked.
import type { Run } from '../../karmada/types.ts'
import { getIn, isObject } from '../../kube/json.ts'
import type { Expression, Node, ReturnStatement } from '../../lua/syntax/nodes.ts'
import { offsetsOf } from '../../lua/syntax/tree.ts'
import { groupBy, oncePer, prefer } from '../../text/collections.ts'
import { nearest } from '../../text/nearest.ts'
import { causeOf, failsOnNil, nilSuspect } from '../fixes/culprit.ts'
import { fixesForFailure } from '../fixes/failure-fixes.ts'
import type { ReviewedScript } from '../reviewed-script.ts'
import type { Violation } from '../rule.ts'
import { failureMark } from '../search/coverage.ts'
import { reasonOf } from '../search/difference.ts'
import { type Change, changesIn, startOf, type Trial } from '../search/input.ts'
import { describePlace, inObject, type Place, valueIn } from '../search/places.ts'
import { isAccess, keyOf, spansLine } from '../source/nodes.ts'
import { comesFrom } from '../source/origins.ts'
import type { Source } from '../source/source.ts'
import { withBarePods } from './bare-pods.ts'

/** The object's `status`, the status items or an item's `status`, or some other field. */
export type Lack = 'status' | 'items' | 'field'

export interface Failure {
  trial: Trial
  /** Absent if the input lacks nothing that explains it. */
  lack?: Lack
  /** Where the input lacks it. */
  place?: Place
  /** The expression that was nil, or the nearest to where the run failed. */
  node?: Node
  isNil: boolean
  cause: string
}

/** The cause that a lint and the laws share when the entry function ends without a value. */
export const exitCause = (exit?: ReturnStatement): string =>
  `exit ${exit ? offsetsOf(exit)[0] : 'at the end'}`

/** The cause that a lint and the laws share when the expression at these offsets raises an error. */
export const failingCause = (offsets: readonly number[]): string => `fails at ${offsets}`

export function statementOn(source: Source, line: number | undefined): Node | undefined {
  const node = source.nodes.findLast((candidate) => spansLine(candidate, line))
  return node && source.statementOf(node)
}

function lackAt(place: Place): Lack {
  if (place.input === 'status') return place.path.length <= 2 ? 'items' : 'field'
  return inObject(place).join() === 'status' ? 'status' : 'field'
}

/** The place that a nil expression stands for. For a refused value, the last that was asked for in vain. */
function absentPlace({ source }: ReviewedScript, { args, run }: Trial, nil?: Expression): Place | undefined {
  const asked: Place[] = [{ input: 'status', path: [] }, ...(run.reads ?? [])]
  const absent = asked.filter(({ input, path }) => (valueIn(args, input, path) ?? null) === null)
  if (nil) return absent.findLast(({ input, path }) => comesFrom(source, nil, input, path))
  return run.error?.rejection === 'nil'
    ? absent.findLast(({ path }) => typeof path.at(-1) === 'string')
    : undefined
}

/** What the changes that a failure needs have taken away. */
function lackByChanges(trial: Trial): Lack | undefined {
  const changes = changesIn(trial)
  const removals = changes.flatMap(({ input, path, value }) =>
    input && path && value === undefined ? { input, path } : [],
  )
  const lacks = removals.map(lackAt)
  if (lacks.length > 0) return lacks.find((lack) => lack !== 'field') ?? 'field'
  const [before, after] = [startOf(trial), trial].map(({ args }) => args)
  const isSilent = !after?.items?.length || after.items.some(({ status }) => !status)
  if (isSilent && after?.items !== before?.items) return 'items'
  return changes.some(({ words }) => /^with an empty|bare containers$/.test(words)) ? 'field' : undefined
}

/** A made-up text may be one that no controller writes. Any other change is sure to be possible. */
function isSure({ subject }: ReviewedScript, { input, path, value }: Change): boolean {
  if (!input || !path || value === undefined) return true
  const field = subject.kind.root.at(
    inObject({ input, path }).map((step) => (typeof step === 'number' ? 0 : step)),
  )
  if (field.schema?.enum || field.seen.includes(value)) return true
  if (typeof value === 'string') return value !== '' && field.usage.constants.has(value)
  return isObject(value) ? field.usage.uses.has('read') : true
}

export const isSureToExist = (script: ReviewedScript, trial: Trial): boolean =>
  changesIn(trial).every((change) => isSure(script, change))

/** Whether a nil is a named part of a table that the script built, so that no value in the input is to blame. */
function isOwnNil(source: Source, node: Expression): boolean {
  const isOwn = (each: Expression): boolean => {
    const definition = source.definitionOf(each)
    if (!isAccess(definition)) return definition.type === 'TableConstructorExpression'
    return typeof keyOf(definition) === 'string' && isOwn(definition.base)
  }
  return source.flow.fieldsOf(node).length === 0 && isOwn(node)
}

/** Whether a cluster could produce the input, and it is no wrong guess, half-written sample or misspelt name. */
function canExist(script: ReviewedScript, { trial, place, isNil, node }: Failure): boolean {
  const { subject, source, exploration } = script
  const { origin, run } = trial
  if (origin === 'sample') return true
  const presence = place && subject.fieldAt(place.input, place.path)?.presence
  const isOptional = !!place && (lackAt(place) !== 'field' || presence === 'optional')
  const { key, keys = [] } = run.error?.nilPath ?? {}
  if (origin === 'call' && run.error?.rejection === 'type') return true
  if (origin === 'call') return isOptional && !(key && nearest(key, keys))
  if (isOptional) return true
  const startsWell = exploration.trials.some(({ args, run }) => args === startOf(trial).args && !run.error)
  if (!startsWell) return !place && isNil && isOwnNil(source, node as Expression)
  // A call of `error` is the script's own verdict on the input.
  const isFault = run.error?.stage === 'rejected' || isNil || (!!subject.schema && !!run.error?.cause)
  return isFault && isSureToExist(script, trial)
}

export function causeOfFailure(source: Source, { error }: Run, nil?: Expression): string {
  if (error?.stage === 'rejected')
    return error.rejection === 'hole' ? 'hole' : exitCause(source.returnOn(error.line))
  return (nil && causeOf(source, nil)) ?? failingCause(error?.offsets ?? [error?.line ?? 0])
}

function failureOf(script: ReviewedScript, trial: Trial): Failure[] {
  const { source } = script
  const { error } = trial.run
  if (error?.stage !== 'raised' && error?.stage !== 'rejected') return []
  const suspect = nilSuspect(source, error, trial.args)?.node
  const nil = failsOnNil(error) ? suspect : undefined
  const place = absentPlace(script, trial, nil)
  const byChanges = lackByChanges(trial)
  // A list with a hole is a bad return, unless a cluster that has not reported leaves the hole.
  const isOwnReturn =
    error.rejection && (error.rejection === 'nil' ? trial.origin === 'call' : byChanges !== 'items')
  const isExplained = !isOwnReturn && (failsOnNil(error) || error.stage === 'rejected')
  const failure: Failure = {
    trial,
    lack: isExplained ? (place ? lackAt(place) : trial.origin === 'sample' ? 'field' : byChanges) : undefined,
    place,
    node:
      error.stage === 'rejected' ? source.returnOn(error.line) : (suspect ?? statementOn(source, error.line)),
    isNil: nil !== undefined,
    cause: causeOfFailure(source, trial.run, suspect),
  }
  return canExist(script, failure) ? [failure] : []
}

/** Whether a sample shows the field as 0, so that its controller may always write it. */
export function isWrittenWhenZero({ subject }: ReviewedScript, { lack, place, trial }: Failure): boolean {
  if (lackByChanges(trial) !== 'field' && trial.parent) return false
  const field = lack === 'field' && place ? subject.fieldAt(place.input, place.path) : undefined
  if (!field?.isInStatus || subject.schema || subject.kind.builtIn || field.parent?.goType) return false
  // The status of AggregateStatus's own object is the script's work, and says nothing about a controller.
  const { calls, objects } = subject.context
  const given = calls.flatMap(({ args }) => args.items ?? args.observed ?? [])
  return [...objects, ...given].some((each) => getIn(each, field.steps) === 0)
}

/** The plainest failure of each cause: on the user's own input, or else for want of the one field that was nil. */
export const failuresOf: (script: ReviewedScript) => Failure[] = oncePer((script) => {
  const { trials, distinct } = script.exploration
  const failed = [...new Set([...distinct, ...trials, ...withBarePods(script)])].filter(
    ({ run }) => run.error,
  )
  const kinds = groupBy(
    failed,
    (trial) => `${failureMark(trial.run)} ${trial.origin} ${lackByChanges(trial)}`,
  )
  const failures = kinds.flatMap((same) =>
    same
      .toSorted((a, b) => changesIn(a).length - changesIn(b).length)
      .slice(0, 4)
      .flatMap((trial) => failureOf(script, trial)),
  )
  return groupBy(failures, ({ cause }) => cause).flatMap((same) => {
    const fewest = Math.max(1, Math.min(...same.map(({ trial }) => changesIn(trial).length)))
    return prefer(
      same,
      ({ trial }) => trial.origin !== 'generated',
      ({ trial }) => changesIn(trial).length <= fewest,
      (failure) => !isWrittenWhenZero(script, failure),
      ({ place }) => place,
      ({ lack }) => lack === 'field',
      // An item without status is seen as a cluster that has not reported, which has no health either.
      ({ trial, lack }) => lack === 'items' && !trial.change?.path,
      ({ trial, place }) => trial.change?.path?.at(-1) === place?.path.at(-1),
    ).slice(0, 1)
  })
})

function nameOf({ operation }: ReviewedScript, { trial, place, lack }: Failure): string {
  if (trial.origin === 'generated' || !place?.path.length) return trial.name
  const { holder, field } = describePlace(operation, trial.args, place)
  return `${trial.origin === 'sample' && lack !== 'items' ? trial.name : holder} without ${field}`
}

export function violationFor(script: ReviewedScript, failure: Failure): Violation {
  const { source, subject, operation } = script
  const { trial, node, isNil, cause } = failure
  const name = nameOf(script, failure)
  const reason = reasonOf(trial.run)
  const raising =
    isNil && node ? `\`${source.textOf(node)}\` is nil and the script fails` : `the script fails (${reason})`
  const isRefused = trial.run.error?.stage === 'rejected'
  return {
    range: source.rangeFor(node),
    message: `For ${name}, ${isRefused ? `Karmada refuses what is returned (${reason})` : raising}.`,
    severity: trial.origin === 'generated' ? 'warning' : 'error',
    fails: true,
    cause,
    shownBy: { ...trial, name },
    fixes: () => fixesForFailure(subject, operation, trial),
  }
}

export const failuresLacking = (script: ReviewedScript, lack: Lack | undefined): Failure[] =>
  failuresOf(script).filter((failure) => failure.lack === lack)
