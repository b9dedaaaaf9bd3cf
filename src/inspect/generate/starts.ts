import { targetSchema } from '../../crd/target-schema.ts'
import { inputsOf, type Operation } from '../../karmada/operations.ts'
import type { Args, StatusItem } from '../../karmada/types.ts'
import { getIn, isObject, type JsonObject } from '../../kube/json.ts'
import { mapAt } from '../../kube/objects.ts'
import { oncePer } from '../../text/collections.ts'
import { absorb, emptyShape, reach, type Shape } from '../flow/shape.ts'
import { fill } from './fill.ts'
import { COUNT } from './guess.ts'
import type { Kind } from './kind.ts'
import { TEMPLATE_GENERATION } from './kubernetes.ts'

/** Differs from every generated count, so that a revision shows. */
const REVISED_COUNT = COUNT + 2

export const withoutStatus = ({ status: _, ...object }: JsonObject): JsonObject => object

/** The object with the metadata that it always has in a member cluster. */
export function propagated(object: JsonObject): JsonObject {
  const metadata = { name: 'example', generation: COUNT, ...mapAt(object, 'metadata') }
  const labels = getIn(object, ['metadata', 'labels']) ?? { 'karmada.io/managed': 'true' }
  return {
    ...object,
    metadata: {
      ...metadata,
      labels,
      annotations: {
        [TEMPLATE_GENERATION]: String(metadata.generation),
        ...mapAt(object, 'metadata', 'annotations'),
      },
    },
  }
}

function baseObject({ samples, typical, target, context }: Kind): JsonObject {
  const isNamespaced = targetSchema(context.crd, target)?.namespaced ?? true
  const blank = { ...target, metadata: { name: 'example', ...(isNamespaced && { namespace: 'shop' }) } }
  return propagated(samples.find(({ status }) => isObject(status)) ?? samples[0] ?? typical ?? blank)
}

/** A member's object with all that any script reads, or with what `wanted` names. */
export function memberObject(kind: Kind, wanted?: Shape): JsonObject {
  const base = baseObject(kind)
  const object = fill(base, kind.root, wanted) as JsonObject
  const [generation, observed] = [
    ['metadata', 'generation'],
    ['status', 'observedGeneration'],
  ]
  const isAdded = typeof getIn(object, observed) === 'number' && getIn(base, observed) === undefined
  if (!isAdded) return object
  return {
    ...object,
    status: { ...mapAt(object, 'status'), observedGeneration: getIn(object, generation) ?? COUNT },
  }
}

/** A member's object with all that its status item is made from. */
export const reportingMember: (kind: Kind) => JsonObject = oncePer((kind) => {
  const wanted = absorb(emptyShape(), kind.sources.InterpretStatus?.flow.inputs.observed)
  absorb(reach(wanted, ['status']), kind.root.shape.children.get('status')).uses.add('read')
  return memberObject(kind, wanted)
})

function itemOf(kind: Kind, member: JsonObject, index: number): StatusItem {
  const status = kind.reflect(member)
  return { clusterName: `member${index + 1}`, applied: true, health: 'Healthy', ...(status && { status }) }
}

/** The template has only the status that the script reads from it, since the member's is not the template's. */
function templateOf(kind: Kind, operation: Operation, member: JsonObject): JsonObject {
  const wanted = kind.sources[operation]?.flow.inputs.desired.children.get('status')
  const template = withoutStatus(member)
  const hasStatus =
    wanted?.uses.has('read') || (kind.root.child('status').presence === 'always' && operation !== 'Retain')
  if (!hasStatus) return template
  return {
    ...template,
    status: wanted?.children.size ? fill(undefined, kind.root.child('status'), wanted) : {},
  }
}

/** The call that a control plane would make, with these objects in its member clusters. */
export function argsFor(
  kind: Kind,
  operation: Operation,
  member: JsonObject,
  reporting = [member, member],
): Args {
  const inputs = inputsOf(operation)
  return {
    ...(inputs.includes('desired') && { desired: templateOf(kind, operation, member) }),
    ...(inputs.includes('observed') && { observed: member }),
    ...(inputs.includes('status') && { items: reporting.map((each, index) => itemOf(kind, each, index)) }),
    ...(inputs.includes('replicas') && { replicas: REVISED_COUNT }),
  }
}

/** An input that has all that the operation's script reads. */
export function fullArgs(kind: Kind, operation: Operation): Args {
  const { desired, observed } = kind.sources[operation]?.flow.inputs ?? {}
  // What these return is the whole object, so the fields that they ignore matter too.
  const keepsAll = operation === 'Retain' || operation === 'ReviseReplica'
  const member = memberObject(kind, keepsAll ? undefined : absorb(absorb(emptyShape(), desired), observed))
  if (operation !== 'AggregateStatus') return argsFor(kind, operation, member)
  const reporting = reportingMember(kind)
  return argsFor(kind, operation, member, [reporting, reporting])
}
