// Members taken through ReflectStatus and AggregateStatus, as a control plane does.
import { generationAnnotation } from '../../karmada/chain/kinds.ts'
import type { StatusItem } from '../../karmada/types.ts'
import { getIn, isObject, type Json, type JsonObject, type Path, withIn } from '../../kube/json.ts'
import { annotationsOf, generationOf, mapAt, withMetadata, withStatus } from '../../kube/objects.ts'
import { caughtUp, failingMembers } from '../../resource/members.ts'
import { type Sign, signsIn } from '../../resource/signs.ts'
import { countRole, isGenerationKey, isTimeKey, wordsOf } from '../../resource/vocabulary.ts'
import { oncePer } from '../../text/collections.ts'
import type { ReviewedScript } from '../reviewed-script.ts'
import { healthyMember } from '../search/explore.ts'
import type { Trial } from '../search/input.ts'
import { inputFor, withReport } from '../search/starts.ts'
import type { Subject } from '../search/subject.ts'
import type { Recording } from './recording.ts'

/** A cluster that has not reported has no member. */
export type Members = (JsonObject | undefined)[]

/** The template's status after a run. Undefined if it failed. */
export function statusAfter({ run }: Pick<Trial, 'run'>): JsonObject | undefined {
  return run.results && mapAt(run.results, 'aggregatedStatus', 'status')
}

/** Each value of a status that is no map, outside its lists. */
export const leavesOf = (value: Json | undefined, path: Path = []): { path: Path; value: Json }[] =>
  isObject(value)
    ? Object.entries(value).flatMap(([key, child]) => leavesOf(child, [...path, key]))
    : value === undefined || value === null
      ? []
      : [{ path, value }]

/** A member that has observed its own generation, and holds this one of the template. */
export function atGeneration(member: JsonObject, own: number, ofTemplate: number): JsonObject {
  const annotations = { ...annotationsOf(member), [generationAnnotation]: String(ofTemplate) }
  const current = caughtUp(withMetadata(member, { generation: own, annotations }))
  // Items that the user typed show all of these in a member's status, and a sample may show -1 for "never".
  const copies = Object.entries({
    generation: own,
    observedGeneration: own,
    resourceTemplateGeneration: ofTemplate,
  })
  return copies
    .filter(([key]) => typeof getIn(current, ['status', key]) === 'number')
    .reduce((object, [key, value]) => withIn(object, ['status', key], value) as JsonObject, current)
}

/** A member that is up to date, and of which every sign says that all is well. */
export const wellReporter: (subject: Subject) => JsonObject = oncePer((subject) => {
  const member = healthyMember(subject)
  const status = signsIn(member.status, subject.kind.root.child('status'))
    .filter(({ isSure }) => isSure)
    .reduce((rest, { path, well }) => withIn(rest, path, well), member.status)
  const generation = Math.max(1, generationOf(member))
  return atGeneration(withStatus(member, status), generation, generation)
})

export const isVerdict = ({ form }: Sign): boolean => form !== 'count'

const failed = new WeakSet<JsonObject>()

/** The member once it has failed, in each way that is known. Its item is Unhealthy even if its status cannot show it. */
export function failedLike(
  { kind }: Subject,
  member: JsonObject,
  worsen = (each: JsonObject): JsonObject => each,
): JsonObject[] {
  const members = failingMembers(member, kind.root).map(worsen)
  for (const each of members) failed.add(each)
  return members
}

function itemOf(subject: Subject, member: JsonObject | undefined, index: number): StatusItem {
  const clusterName = `member${index + 1}`
  if (!member) return { clusterName, health: 'Unknown' }
  const isWell = !failed.has(member)
  return withReport(subject, { clusterName, applied: true, health: isWell ? 'Healthy' : 'Unhealthy' }, member)
}

/** The template as it was created: with the least status on which the script answers. */
export const newTemplate: (script: ReviewedScript) => JsonObject = oncePer((script) => {
  const { args } = inputFor(script.subject, 'AggregateStatus', wellReporter(script.subject))
  const { desired = {} } = args
  const bare = [undefined, {}].map((status) => withStatus(desired, status))
  return bare.find((template) => !script.run({ ...args, desired: template }).error) ?? desired
})

/** With no `members`, the binding has no status items. */
export function aggregate(
  script: ReviewedScript,
  name: string,
  members: Members | undefined,
  desired = newTemplate(script),
): Trial {
  const items = members?.map((member, index) => itemOf(script.subject, member, index))
  return { ...script.trial(name, { desired, items }, { coverage: true }), members }
}

const IDENTIFIERS =
  /^(revision|version|port|id|uid|code|index|epoch|hash|priority|percent(age)?|seconds|time(stamp)?s?)$/

/** Whether a number in the template's status should stand for all members, and not be one member's identifier. */
export function isTally(recording: Recording, path: Path): boolean {
  const key = String(path.at(-1))
  if (path.some((step) => typeof step === 'number' || /member\d/.test(step))) return false
  if (isGenerationKey(key) || isTimeKey(key) || IDENTIFIERS.test(wordsOf(key).at(-1) ?? '')) return false
  // In a map that is taken whole from one member, a number such as an artifact's `size` describes that map.
  return !recording.isCarriedAlong(['status', ...path]) || (countRole(key) !== undefined && key !== 'size')
}

/** The laws that see a field of the template go wrong report its write once. */
export function causeAt(script: ReviewedScript, recording: Recording, path: Path): string {
  const { start } = script.source.rangeFor(recording.writeOf(['status', ...path])?.node)
  return `status written at ${start.line}:${start.column}`
}
