// Finds a number, a flag or a condition of the template that changes when the clusters only swap their names.
// The usual cause is a variable that keeps its value from one turn of the loop to the next.
//
//   if condition.type == "Complete" then finished = true end    -- and nothing resets it for the next member
//   if finished then done = done + 1 end
import { formatPath, getIn, isSameJson, type JsonObject, type Path, withIn } from '../../kube/json.ts'
import type { Identifier, Node } from '../../lua/syntax/nodes.ts'
import { signsIn } from '../../resource/signs.ts'
import { EACH, stepsOf } from '../../resource/steps.ts'
import { isTimeKey } from '../../resource/vocabulary.ts'
import {
  aggregate,
  causeAt,
  failedLike,
  isTally,
  leavesOf,
  statusAfter,
  wellReporter,
} from '../evidence/aggregation.ts'
import { distinctMember } from '../evidence/distinct-member.ts'
import type { Recording } from '../evidence/recording.ts'
import type { ReviewedScript } from '../reviewed-script.ts'
import type { Law, Violation } from '../rule.ts'
import { firstDifference, show } from '../search/difference.ts'
import type { Trial } from '../search/input.ts'
import { isLoop } from '../source/flow.ts'
import { contains } from '../source/nodes.ts'
import type { Source } from '../source/source.ts'

export const memberOrder: Law = {
  id: 'member-order',
  title: 'The order of the clusters decides',
  lesson: 'Status items are sorted by cluster name, so renaming a cluster changes what the template says.',
  operations: ['AggregateStatus'],
  *check(script) {
    const { subject } = script
    const well = wellReporter(subject)
    const mixtures = [...failedLike(subject, well), { ...well, status: {} }, undefined].map((other) =>
      aggregate(script, '', [well, other]),
    )
    for (const trial of [...mixtures, ...script.passing]) yield* reversalOf(script, trial)
    yield* erasedByNil(script)
  },
}

interface Answer {
  name: string
  path: Path
  value: number | boolean
}

/** The numbers and flags of a status, and the conditions that hold. Texts may be any one member's. */
const answersIn = (status: JsonObject): Answer[] => [
  ...leavesOf(status).flatMap(({ path, value }) =>
    typeof value === 'number' || typeof value === 'boolean'
      ? { name: `\`${formatPath(['status', ...path])}\``, path, value }
      : [],
  ),
  ...signsIn(status).flatMap(({ form, name, path, value }) =>
    form === 'condition' && value === 'True' ? { name, path, value: true } : [],
  ),
]

/** Generated conditions all have one time, and such a tie is no fault of a script that takes the latest. */
const picksByTime = ({ subject }: ReviewedScript): boolean =>
  [...(subject.itemStatus?.at(['conditions', EACH])?.children ?? [])].some(
    ([key, field]) => isTimeKey(String(key)) && field.uses.has('ordered'),
  )

function* reversalOf(script: ReviewedScript, trial: Trial): Generator<Violation> {
  const { items = [] } = trial.args
  const swapped = items.map((item, index) => ({ ...items.at(-1 - index), clusterName: item.clusterName }))
  if (trial.run.error || isSameJson(items, swapped)) return
  const reversed = script.trial('the same clusters under each other’s names', {
    ...trial.args,
    items: swapped,
  })
  if (reversed.run.error) return

  for (const [one, other] of [
    [trial, reversed],
    [reversed, trial],
  ] as const) {
    const others = answersIn(statusAfter(other) ?? {})
    for (const { name, path, value } of answersIn(statusAfter(one) ?? {})) {
      const otherValue = others.find((each) => each.name === name)?.value
      if (
        !firstDifference(value || undefined, otherValue || undefined) ||
        items.some((item) => name.includes(item.clusterName))
      )
        continue
      const recording = script.record(one)
      const isCondition = getIn(statusAfter(one), path) === 'True'
      const isOwn =
        typeof value === 'number'
          ? isTally(recording, path)
          : isCondition
            ? !picksByTime(script)
            : !recording.isCarriedAlong(['status', ...path])
      if (!isOwn) continue
      const carried = carriedVariable(script.source, recording)
      const change = isCondition
        ? `${name} holds in one order only`
        : `${name} changes from ${show(value)} to ${show(otherValue)}`
      yield {
        range: carried ? script.source.rangeFor(carried) : script.blame(one, ['status', ...path]),
        message: `When the clusters swap their names, ${change}${carried ? `, and \`${carried.name}\` is carried from one member to the next` : ''}.`,
        cause: carried ? `carried ${carried.name}` : causeAt(script, recording, path),
        shownBy: { ...one, origin: 'generated', name: 'clusters whose order matters' },
      }
    }
  }
}

/** `text ~= ""` holds for nil too, so a member that lacks a text erases the one that an earlier member gave. */
function* erasedByNil(script: ReviewedScript): Generator<Violation> {
  const member = distinctMember(script.subject)
  for (const { path, value } of leavesOf(member.status)) {
    const field = script.subject.kind.root.at(stepsOf(['status', ...path]))
    if (typeof value !== 'string' || !field.usage.constants.has('') || field.presence !== 'optional') continue
    const followedBy = (other: string | undefined): Trial =>
      aggregate(script, `a last cluster without status.${formatPath(path)}`, [
        member,
        withIn(member, ['status', ...path], other) as JsonObject,
      ])
    const trial = followedBy(undefined)
    const status = statusAfter(trial)
    if (!status || getIn(status, path) !== undefined || getIn(statusAfter(followedBy('')), path) !== value)
      continue
    const recording = script.record(trial)
    const write = recording.writeOf(['status', ...path])
    yield {
      range: script.source.rangeFor(write ? recording.originOf(write) : recording.exit),
      message: `A cluster with an empty \`status.${formatPath(path)}\` is passed over, but one without it erases what the clusters before it reported.`,
      shownBy: trial,
    }
  }
}

/** A variable that is read only inside the loop over the members, yet is not set anew for each of them. */
function carriedVariable(source: Source, { assigned }: Recording): Identifier | undefined {
  const outermostLoop = (node: Node): Node | undefined => source.ancestorsOf(node).findLast(isLoop)
  return assigned.find((target) => {
    const loop = outermostLoop(target)
    const reads = source
      .usesOf(target)
      .filter(({ write }) => !write)
      .map(({ node }) => node)
    if (!loop || reads.length === 0 || !reads.every((read) => contains(loop, read))) return false
    const writes = source.targetsOf(target).filter((each) => contains(loop, each))
    const isSetFor = (read: Node): boolean =>
      writes.some((write) => {
        const statement = source.statementOf(write)
        return isLoop(statement)
          ? contains(statement, read)
          : contains(source.parentOf(statement) ?? loop, read)
      })
    return !reads.every(isSetFor)
  })
}
