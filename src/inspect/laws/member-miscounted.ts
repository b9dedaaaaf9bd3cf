// Finds a number that shows only some members' counts, and twins that look worse than one of them alone.
// With one cluster such a script is right, so it passes most tests.
//
//   ready = item.status.readyReplicas or 0    -- for `ready = ready + ...`
import { formatPath, getIn, type JsonObject } from '../../kube/json.ts'
import { signsIn } from '../../resource/signs.ts'
import { isAmountKey } from '../../resource/vocabulary.ts'
import {
  aggregate,
  causeAt,
  isTally,
  isVerdict,
  leavesOf,
  statusAfter,
  wellReporter,
} from '../evidence/aggregation.ts'
import { distinctMember } from '../evidence/distinct-member.ts'
import type { ReviewedScript } from '../reviewed-script.ts'
import type { Law, Violation } from '../rule.ts'
import { show } from '../search/difference.ts'
import type { Trial } from '../search/input.ts'
import { isLoop } from '../source/flow.ts'
import { literalOf } from '../source/nodes.ts'

const CLUSTERS = ['first', 'second', 'last']
const MAX_TWINS = 10

export const memberMiscounted: Law = {
  id: 'member-miscounted',
  title: 'Not every member counts',
  lesson: "The template's status stands for all clusters. Add each member's count to the total.",
  operations: ['AggregateStatus'],
  *check(script) {
    yield* ignoredCounts(script)
    const found = script.passing
      .map(({ members }) => members?.findLast(Boolean))
      .filter((each) => each !== undefined)
    for (const member of [...new Set([wellReporter(script.subject), ...found])].slice(0, MAX_TWINS))
      yield* amongTwins(script, member)
  },
}

/** A sum, a greatest or a least value treats all places alike: raising a count shows in all of them, or in none. */
function* ignoredCounts(script: ReviewedScript): Generator<Violation> {
  const [usual, large] = [distinctMember(script.subject), distinctMember(script.subject, 1)]
  const before = statusAfter(
    aggregate(
      script,
      '',
      CLUSTERS.map(() => usual),
    ),
  )
  const raised = CLUSTERS.map((place) =>
    aggregate(
      script,
      `three clusters, of which the ${place} has higher counts`,
      CLUSTERS.map((each) => (each === place ? large : usual)),
    ),
  )
  if (!raised.every(statusAfter)) return
  for (const { path, value } of leavesOf(before)) {
    if (typeof value !== 'number' && !isAmountKey(String(path.at(-1)))) continue
    const unmoved = raised.filter((trial) => getIn(statusAfter(trial), path) === value)
    const [trial] = unmoved
    if (!trial || unmoved.length === raised.length) continue
    const recording = script.record(trial)
    const write = recording.writeOf(['status', ...path])
    if (!isTally(recording, path)) continue
    const counted = CLUSTERS.filter((_, index) => !unmoved.some((each) => each === raised[index]))
    yield {
      range: script.source.rangeFor(write ? recording.originOf(write) : recording.exit),
      message: `Of three clusters, only the ${counted.join(' and the ')} ${counted.length > 1 ? 'show' : 'shows'} in \`${formatPath(['status', ...path])}\`.`,
      cause: causeAt(script, recording, path),
      shownBy: trial,
    }
  }
}

function* amongTwins(script: ReviewedScript, member: JsonObject): Generator<Violation> {
  const twins = aggregate(script, 'two equal members', [member, member])
  if (twins.run.error) return
  yield* stuckCounters(script, twins)
  yield* lostVerdicts(script, aggregate(script, '', [member]), twins)
}

/** A number that each turn of a loop sets to 1, where it should add 1. */
function* stuckCounters(script: ReviewedScript, twins: Trial): Generator<Violation> {
  const { source } = script
  for (const { path } of leavesOf(statusAfter(twins)).filter(({ value }) => value === 1)) {
    const recording = script.record(twins)
    const write = recording.writeOf(['status', ...path])
    const origin = write && recording.originOf(write)
    if (!origin || literalOf(source.assignedTo(origin)) !== 1 || !source.ancestorsOf(origin).some(isLoop))
      continue
    if (!isTally(recording, path)) continue
    yield {
      range: source.rangeFor(origin),
      message: `\`${formatPath(['status', ...path])}\` is 1 however many members it counts.`,
      cause: causeAt(script, recording, path),
      shownBy: twins,
    }
  }
}

function* lostVerdicts(script: ReviewedScript, single: Trial, twins: Trial): Generator<Violation> {
  const signs = signsIn(statusAfter(twins))
  const lost = signsIn(statusAfter(single))
    .filter((sign) => isVerdict(sign) && sign.isSure && sign.value === sign.well && sign.value !== 'False')
    .find(
      ({ name, path, value }) =>
        !/member\d/.test(`${path}`) && !signs.some((other) => other.name === name && other.value === value),
    )
  if (!lost) return
  const recording = script.record(single)
  // A script may pass a single member's status on as it is, and word that of several differently.
  if (recording.isCarriedAlong(['status', ...lost.path.slice(0, 1)])) return
  yield {
    range: script.blame(single, ['status', ...lost.path]),
    message: `With one member ${lost.name} is ${show(lost.value)}, but with two such members it is ${show(signs.find(({ name }) => name === lost.name)?.value)}.`,
    cause: causeAt(script, recording, lost.path),
    shownBy: twins,
  }
}
