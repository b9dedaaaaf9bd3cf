// The inputs from which a search starts: the user's own, and calls that a control plane would make.
import { inputsOf, type Operation } from '../../karmada/operations.ts'
import type { StatusItem } from '../../karmada/types.ts'
import { type JsonObject, textAt } from '../../kube/json.ts'
import { fill } from '../../resource/fill.ts'
import { propagated, startingMembers, wellMember, withoutStatus } from '../../resource/members.ts'
import { absorb, emptyUsage, reach, type Usage } from '../../resource/usage.ts'
import { groupBy } from '../../text/collections.ts'
import type { Input } from './input.ts'
import type { Subject } from './subject.ts'

/** Differs from every generated count, so that a revision shows. */
const REVISED_COUNT = 5
const MAX_CLUSTERS = 4

/** The item with the status that Karmada collects from a member. */
export function withReport(
  subject: Subject,
  { status: _, ...item }: StatusItem,
  member: JsonObject,
): StatusItem {
  const status = subject.reflect(member)
  return { ...item, ...(status && { status }) }
}

/** The template has only the status that the script reads from it, since the member's is not the template's. */
function templateOf({ sources, kind }: Subject, operation: Operation, member: JsonObject): JsonObject {
  const wanted = sources[operation]?.flow.inputs.desired.children.get('status')
  const [template, status] = [withoutStatus(member), kind.root.child('status')]
  // Karmada strips the status of what it is about to apply.
  if (operation === 'Retain' || !(wanted?.uses.has('read') || status.presence === 'always')) return template
  return { ...template, status: wanted?.children.size ? fill(undefined, status, wanted) : {} }
}

/** The call that a control plane would make, with these objects in its member clusters. */
export function inputFor(
  subject: Subject,
  operation: Operation,
  member: JsonObject,
  members = [member, member],
): Input {
  const inputs = inputsOf(operation)
  const itemOf = (each: JsonObject, index: number): StatusItem =>
    withReport(subject, { clusterName: `member${index + 1}`, applied: true, health: 'Healthy' }, each)
  const args = {
    ...(inputs.includes('desired') && { desired: templateOf(subject, operation, member) }),
    ...(inputs.includes('observed') && { observed: member }),
    ...(inputs.includes('status') && { items: members.map(itemOf) }),
    ...(inputs.includes('replicas') && { replicas: REVISED_COUNT }),
  }
  return { name: 'a generated input', origin: 'generated', args, ...(args.items && { members }) }
}

/** What the objects must have for an operation's script. Undefined: all that any script reads. */
function wantedBy({ sources, kind }: Subject, operation: Operation): Usage | undefined {
  // What these return is the whole object, so the fields that they ignore matter too.
  if (operation === 'Retain' || operation === 'ReviseReplica') return undefined
  const { desired, observed } = sources[operation]?.flow.inputs ?? {}
  const wanted = absorb(absorb(emptyUsage(), desired), observed)
  if (operation !== 'AggregateStatus') return wanted
  absorb(wanted, sources.InterpretStatus?.flow.inputs.observed)
  absorb(reach(wanted, ['status']), kind.root.usage.children.get('status')).uses.add('read')
  return wanted
}

/** A well object with all that the operation's script reads. */
export const fullInput = (subject: Subject, operation: Operation): Input =>
  inputFor(subject, operation, wellMember(subject.kind, wantedBy(subject, operation)))

/** The one that owes nothing to a sample comes first, so that a sample takes no input away. */
export function generatedStarts(subject: Subject, operation: Operation): Input[] {
  const members = startingMembers(subject.kind, wantedBy(subject, operation), MAX_CLUSTERS)
  return [...members.slice(-1), ...members.slice(0, -1)].map((member) => inputFor(subject, operation, member))
}

/** The user's calls, then their live objects. */
export function* givenStarts(subject: Subject, operation: Operation): Generator<Input> {
  const { calls, objects } = subject.context
  // The pane's input is often that of a case too.
  const own = groupBy(
    calls.filter((call) => call.operation === operation),
    ({ samples }) => JSON.stringify(inputsOf(operation).map((input) => samples[input])),
  )
  for (const same of own) {
    const [{ args, samples }] = same
    const isOnlyInCases = same.every(({ expected }) => expected !== undefined)
    yield { name: 'this input', args, samples, origin: 'call', isOnlyInCases }
  }
  const members = objects.map((object) => propagated(object))
  for (const [index, member] of members.entries()) {
    const clusters = index === 0 && members.length > 1 ? members.slice(0, MAX_CLUSTERS) : undefined
    const name = `the sample ${textAt(member, 'metadata', 'name')}`
    yield { ...inputFor(subject, operation, member, clusters), name, origin: 'sample' }
  }
}
