// Finds a number that shows only some members' counts, and twins that look worse than one of them alone.
// With one cluster such a script is right, so it passes most tests.
//
//   ready = item.status.readyReplicas or 0    -- for `ready = ready + ...`
import { formatPath, getIn, isSameJson, type JsonObject } from '../../kube/json.ts'
import { signsIn } from '../../resource/signs.ts'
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
      yield* worseTwins(script, member)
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
  for (const { path, value } of leavesOf(before).filter((leaf) => typeof leaf.value === 'number')) {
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

function* worseTwins(script: ReviewedScript, member: JsonObject): Generator<Violation> {
  const single = aggregate(script, '', [member])
  // A script may pass a single member's status on as it is, and word that of several differently.
  if (isSameJson(statusAfter(single), single.args.items?.[0]?.status)) return
  const good = signsIn(statusAfter(single)).filter(
    (sign) => isVerdict(sign) && sign.isSure && sign.value === sign.well,
  )
  if (good.length === 0) return
  const twins = aggregate(script, 'two equal members', [member, member])
  const signs = signsIn(statusAfter(twins))
  const lost = good.find(
    ({ name, path, value }) =>
      value !== 'False' &&
      !/member\d/.test(`${name} ${path}`) &&
      !signs.some((other) => other.name === name && other.value === value),
  )
  if (!lost || twins.run.error) return
  const recording = script.record(single)
  yield {
    range: script.blame(single, ['status', ...lost.path]),
    message: `With one member ${lost.name} is ${show(lost.value)}, but with two such members it is ${show(signs.find(({ name }) => name === lost.name)?.value)}.`,
    cause: causeAt(script, recording, lost.path),
    shownBy: twins,
  }
}
