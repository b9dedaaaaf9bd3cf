// Finds a field that the members report and AggregateStatus ignores, and a scale path that it never writes.
// The template has only the status that this script gives it.
//
//   obj.status = { replicas = all }    -- and ReflectStatus returns `readyReplicas` too
import { getIn, isObject, isSameJson, type Json, type JsonObject, withIn } from '../../kube/json.ts'
import { EACH, formatSteps, stepsOf } from '../../resource/steps.ts'
import { namedKeys } from '../../resource/usage.ts'
import { isGenerationKey } from '../../resource/vocabulary.ts'
import { nearest } from '../../text/nearest.ts'
import { listedAsCode } from '../../text/words.ts'
import { aggregate, leavesOf, statusAfter, wellReporter } from '../evidence/aggregation.ts'
import { distinctMember } from '../evidence/distinct-member.ts'
import type { ReviewedScript } from '../reviewed-script.ts'
import type { Law, Subject, Violation } from '../rule.ts'
import type { Trial } from '../search/input.ts'
import { keyOf } from '../source/nodes.ts'
import { writesIn } from '../source/writes.ts'

export const statusNotAggregated: Law = {
  id: 'status-not-aggregated',
  title: 'A field never reaches the template',
  lesson:
    'The template has only the status that AggregateStatus writes, so users and autoscalers never see the rest.',
  operations: ['AggregateStatus'],
  *check(script) {
    const member = wellReporter(script.subject)
    const trial = aggregate(script, 'two healthy clusters', [member, member])
    if (trial.run.error) return
    yield* ignoredFields(script, trial)
    yield* readInVain(script)
    yield* unwrittenScalePaths(script, trial)
  },
}

const MAX_COMPARED = 30

const keysOf = (value: Json | undefined): string[] => (isObject(value) ? Object.keys(value) : [])

/** The fields that ReflectStatus names at or below these steps, and AggregateStatus leaves unread. */
function unreadAt(
  script: ReviewedScript,
  given: Trial,
  steps: string[],
  candidates = script.subject.namedAt(steps),
): string[] {
  const { subject, source } = script
  const field = subject.itemStatus?.at(steps)
  const reported = keysOf(getIn(given.args.items?.[0]?.status, steps))
  // A read from the item itself is reported as being at the wrong level.
  const read = [field, steps.length === 0 ? source.flow.inputs.status.at([EACH]) : undefined].flatMap(
    namedKeys,
  )
  const unread = reported.filter((key) => !field?.children.has(key)).slice(0, MAX_COMPARED)
  if (field?.children.has(EACH) || unread.some((key) => comesAlong(script, given, key))) return []
  // A read that finds nothing, of nearly the same name, is the one fault of both.
  const unmatched = read.filter((key) => !reported.includes(key)).slice(0, MAX_COMPARED)
  return candidates.flatMap((key) => {
    if (!read.includes(key))
      return isGenerationKey(key) || nearest(key, unmatched) ? [] : [...steps, key].join('.')
    return field?.children.get(key)?.children.size ? unreadAt(script, given, [...steps, key]) : []
  })
}

/** A key in the result that the script never names can only have come along with a whole table. */
function comesAlong({ source }: ReviewedScript, given: Trial, key: string): boolean {
  const holds = (value: Json | undefined): boolean =>
    typeof value === 'object' &&
    Object.entries(value ?? {}).some(([name, child]) => name === key || holds(child))
  const isSpelled = writesIn(source).some(({ node }) => keyOf(node) === key)
  return (
    holds(getIn(given.run.results, ['aggregatedStatus', 'status'])) &&
    !isSpelled &&
    !holds(given.args.desired?.status)
  )
}

/** The replica counts of the samples that reach the items with a whole status. */
function sampledCounts(subject: Subject): string[] {
  if (subject.reflection !== 'whole' && subject.reflection !== 'script') return []
  const isCount = (key: string): boolean =>
    /replicas$/i.test(key) &&
    subject.kind.root.at(['status', key]).seen.some((value) => typeof value === 'number')
  return [...new Set(subject.kind.root.child('status').seen.flatMap(keysOf))].filter(
    (key) => isCount(key) && subject.originOf([key]),
  )
}

function* ignoredFields(script: ReviewedScript, given: Trial): Generator<Violation> {
  const { subject, source } = script
  if (!source.flow.isComplete) return
  const range = source.rangeFor(undefined)
  const [unread, uncounted] = [
    unreadAt(script, given, []),
    unreadAt(script, given, [], sampledCounts(subject)),
  ]
  if (unread.length > 0)
    yield {
      range,
      message: `ReflectStatus returns ${listedAsCode(unread, 3)}, which this script never reads from the items.`,
    }
  else if (uncounted.length > 0)
    yield {
      range,
      message: `The clusters report ${listedAsCode(uncounted, 3)}, which this script never adds up.`,
    }
}

/** A field that is read from the items, and whose value shows in no result and changes none. */
function* readInVain(script: ReviewedScript): Generator<Violation> {
  const { subject, source, exploration } = script
  const [one, other] = [0, 1].map((round) => distinctMember(subject, round)) as [JsonObject, JsonObject]
  const reported = subject.reflect(one)
  const several = exploration.trials.filter(({ run, args }) => !run.error && (args.items?.length ?? 0) > 1)
  const resultOf = new Map(exploration.trials.map((trial) => [trial.args, statusAfter(trial)]))
  const before = aggregate(script, 'two healthy clusters', [one, one])
  const lost = leavesOf(reported).flatMap(({ path, value }) => {
    const [field, origin] = [subject.itemStatus?.at(stepsOf(path)), subject.originOf(stepsOf(path))]
    const isCompared =
      [...(field?.constants ?? [])].some(Boolean) || !!field?.peers.size || !!field?.patterns.size
    if (!field || !origin || isCompared || typeof value === 'object' || isGenerationKey(String(path.at(-1))))
      return []
    const matters = ({ change, parent, run }: Trial): boolean =>
      getIn(statusAfter({ run }), path) !== undefined ||
      (!!parent &&
        resultOf.has(parent.args) &&
        `${change?.path?.slice(1)}` === `${origin}` &&
        !isSameJson(resultOf.get(parent.args), statusAfter({ run })))
    if (several.some(matters)) return []
    const afters = [getIn(other, origin), undefined].map((each) => withIn(one, origin, each) as JsonObject)
    const isIdle = afters.every((member) =>
      isSameJson(statusAfter(aggregate(script, '', [member, member])), statusAfter(before)),
    )
    return isIdle ? field : []
  })
  const [first] = lost
  if (!first || before.run.error) return
  const names = lost.map(({ steps }) => formatSteps(steps.slice(1)))
  yield {
    range: source.rangeFor(source.spellingOf(first)),
    message: `This reads the members' ${listedAsCode(names, 3)}, but nothing of it reaches the template.`,
    shownBy: before,
  }
}

function* unwrittenScalePaths({ subject, source }: ReviewedScript, given: Trial): Generator<Violation> {
  const { statusReplicasPath, labelSelectorPath } = subject.kind.scale ?? {}
  const written = writesIn(source).map(({ node }) => keyOf(node))
  const isUnwritten = (path: string): boolean => {
    const steps = path.split('.').slice(1)
    const isPublished = getIn(given.run.results, ['aggregatedStatus', ...steps]) !== undefined
    const isReflected = getIn(given.args.items?.[0], steps) !== undefined
    const isCopiedWhole = subject.itemStatus?.children.size === 0 || subject.itemStatus?.children.has(EACH)
    if (isCopiedWhole && subject.reflection !== 'script') return false
    return !isPublished && (isReflected || !written.includes(steps.at(-1)))
  }
  const paths = [statusReplicasPath, labelSelectorPath]
    .filter((path) => path !== undefined)
    .filter(isUnwritten)
  if (paths.length === 0) return
  yield {
    range: source.rangeFor(undefined),
    message: `The CRD's scale subresource reads ${listedAsCode(
      paths.map((path) => path.slice(1)),
      3,
    )}, which this script never writes.`,
  }
}
