// Finds a field that does not come through as itself, for a member whose fields all have different values.
// The template then shows another field's value, or a constant, and nothing raises an error.
//
//   status.readyReplicas = obj.status.replicas
import {
  formatPath,
  getIn,
  isObject,
  isSameJson,
  type Json,
  type JsonObject,
  type Path,
} from '../../kube/json.ts'
import { stepsOf } from '../../resource/steps.ts'
import { isGenerationKey, isPhaseKey } from '../../resource/vocabulary.ts'
import { aggregate, causeAt, leavesOf, statusAfter } from '../evidence/aggregation.ts'
import { distinctMember } from '../evidence/distinct-member.ts'
import { isBlank } from '../evidence/losses.ts'
import { fieldsIn } from '../flow/values.ts'
import type { ReviewedScript } from '../reviewed-script.ts'
import type { Law, Violation } from '../rule.ts'
import { show } from '../search/difference.ts'
import type { Trial } from '../search/input.ts'

export const memberMisreported: Law = {
  id: 'member-misreported',
  title: "A member's field gets a wrong value",
  lesson: 'With a single member, the template should show what that member shows.',
  echoes: ['wrong-level', 'near-name'],
  operations: ['InterpretStatus', 'AggregateStatus'],
  check: (script) => (script.operation === 'InterpretStatus' ? inReflection(script) : inAggregation(script)),
}

/** Each field of a status, maps too, outside its lists. */
const fieldsOf = (value: Json | undefined, path: Path = []): { path: Path; value: Json }[] =>
  Object.entries(isObject(value) ? value : {}).flatMap(([key, child]) => [
    { path: [...path, key], value: child },
    ...fieldsOf(child, [...path, key]),
  ])

/** The other field of a status that has this value. Two flags or two generations may agree by chance. */
function neighbourWith(status: Json | undefined, path: Path, value: Json, times = 1): Path | undefined {
  if (isBlank(value) || value === true) return undefined
  const isGeneration = (each: Path): boolean => isGenerationKey(String(each.at(-1)))
  return fieldsOf(status).find(
    (other) =>
      !other.path.every((step, index) => step === path[index]) &&
      !path.every((step, index) => step === other.path[index]) &&
      !(isGeneration(path) && isGeneration(other.path)) &&
      (isSameJson(other.value, value) || (typeof other.value === 'number' && other.value * times === value)),
  )?.path
}

const code = (path: Path): string => `\`${formatPath(['status', ...path])}\``

function* inReflection(script: ReviewedScript): Generator<Violation> {
  const { subject } = script
  const member = distinctMember(subject)
  const trial = script.trial('a member whose fields all differ', { observed: member })
  const reflected = trial.run.results?.status
  for (const { path, value } of fieldsOf(reflected)) {
    const own = getIn(member.status, path)
    const origins = fieldsIn(subject.reflectedAt(stepsOf(path)))
    const [origin] = origins.map(({ steps }) => steps.slice(1))
    if (isSameJson(own, value) || !origin || origins.length > 1 || origins[0]?.steps[0] !== 'status') continue
    if (`${origin}` === `${path}` || !isSameJson(getIn(member.status, origin), value)) continue
    // A field may be renamed. It is a slip if the member has one of the new name, or if the old one is passed on too.
    const isTwice = isSameJson(getIn(reflected, origin), value) && origin.length === path.length
    const isBookkeeping = [path, origin].every((each) => isGenerationKey(String(each.at(-1))))
    if ((own === undefined || isBookkeeping) && !isTwice) continue
    yield {
      range: script.blame(trial, path),
      message: `${code(path)} gets the value of the member's ${code(origin)}.`,
      shownBy: trial,
    }
  }
}

/** A generated member also has the fields that AggregateStatus only reads back from its own template. */
function isMembersField({ subject }: ReviewedScript, path: Path): boolean {
  const { objects, calls } = subject.context
  const given = [...objects, ...calls.flatMap(({ args }) => args.items ?? args.observed ?? [])]
  const [first = ''] = stepsOf(path)
  return (
    given.some((each) => getIn(each, ['status', ...path]) !== undefined) ||
    subject.itemStatus?.at([first]) !== undefined ||
    subject.namedAt([]).some((key) => key === first)
  )
}

function* inAggregation(script: ReviewedScript): Generator<Violation> {
  const member = distinctMember(script.subject)
  for (const members of [[member], [member, member]]) {
    const name =
      members.length > 1 ? 'two equal members whose fields all differ' : 'one member whose fields all differ'
    const trial = aggregate(script, name, members)
    // What ReflectStatus has lost or mixed up is reported there.
    const reported = trial.args.items?.[0]?.status
    for (const { path, value } of fieldsOf(statusAfter(trial))) {
      const own = isMembersField(script, path) ? getIn(reported, path) : undefined
      const key = String(path.at(-1))
      // A field that nothing reads any more is not generated, but the same key in a map beside it shows that it exists.
      const isReported =
        own !== undefined ||
        leavesOf(reported).some(
          (leaf) => path.length > 1 && leaf.path.length === path.length && leaf.path.at(-1) === key,
        )
      if (!isReported || isSameJson(own, value) || isGenerationKey(key) || key === 'conditions') continue
      if (typeof own === 'number' && own * members.length === value) continue
      const neighbour = neighbourWith(reported, path, value, members.length)
      const isConstant =
        !neighbour &&
        own !== undefined &&
        members.length > 1 &&
        !isPhaseKey(key) &&
        isStuck(script, trial, path, value)
      if (!neighbour && !isConstant) continue
      const recording = script.record(trial)
      const write = recording.writeOf(['status', ...path])
      yield {
        range: script.source.rangeFor(write ? recording.originOf(write) : recording.exit),
        message: neighbour
          ? `${code(path)} is made from the members' ${code(neighbour)}, although they report a ${code(path)} of their own.`
          : `${code(path)} is ${show(value)} whatever the members report for it.`,
        cause: causeAt(script, recording, path),
        shownBy: trial,
      }
    }
  }
}

/** Whether a number or an empty text is the same in every run with several members. */
function isStuck(script: ReviewedScript, { args }: Trial, path: Path, value: Json): boolean {
  const isFromTemplate = leavesOf(args.desired?.spec).some(
    (leaf) => leaf.value === value && Number(value) > 1,
  )
  if ((typeof value !== 'number' && value !== '') || isFromTemplate) return false
  const other: JsonObject = distinctMember(script.subject, 1)
  const trials = [aggregate(script, '', [other, other, other]), ...script.exploration.trials]
  return trials
    .filter(
      (trial) =>
        (trial.args.items ?? []).filter(({ status }) => getIn(status, path) !== undefined).length > 1,
    )
    .map((trial) => getIn(statusAfter(trial), path))
    .every((shown) => shown === value || isBlank(shown))
}
