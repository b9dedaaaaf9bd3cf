// Finds a result that Karmada accepts from the script and an API server then refuses.
// The write is retried for ever, so the object or its status never arrives.
//
//   return { kind = obj.kind, status = status }    -- without the object's name
import { objectIn } from '../../fleet/control-plane/state.ts'
import type { StoryCall } from '../../fleet/findings/story-calls.ts'
import { type Operation, operations } from '../../karmada/operations.ts'
import { getIn, isSameJson } from '../../kube/json.ts'
import { firstFaultInStories, type StoryFault } from '../evidence/story-faults.ts'
import type { Law } from '../rule.ts'

const effects: Partial<Record<Operation, string>> = {
  InterpretComponent: 'No binding is written, so the object is not propagated.',
  InterpretStatus: 'Neither status nor health reaches the control plane. Return a map.',
  AggregateStatus: 'The template’s status is never written.',
  InterpretDependency: 'That dependency is not propagated.',
  ReviseReplica: 'The object is not created there.',
  Retain: 'Updates never arrive there.',
}

export const controlPlaneRefuses: Law = {
  id: 'control-plane-refuses',
  title: 'The result cannot be stored',
  lesson: 'Karmada retries the write for ever.',
  runsAllScripts: true,
  echoes: ['refused-result', 'bad-return', 'field-wiped'],
  check: (script) => firstFaultInStories(script, refusal),
}

function refusal(call: StoryCall): StoryFault | undefined {
  const { operation, denial, memberDenial, args, isOfSample, isSettled } = call
  // A member may also refuse what the template or the scheduler asked for, which is no fault of the script.
  const changed = memberDenial?.path.slice(0, 2) ?? []
  const isShare =
    args.replicas !== undefined && getIn(objectIn(call), memberDenial?.path ?? []) === args.replicas
  const isScriptsDoing = !isShare && !isSameJson(getIn(args.desired, changed), getIn(objectIn(call), changed))
  const { message, path = [] } = denial ?? (isScriptsDoing ? memberDenial : undefined) ?? {}
  const [field = 'metadata'] = path
  const isOfIdentity = field === 'metadata' || field === 'apiVersion'
  // A status that is refused only until the members have reported does no harm.
  if (!message || !(isOfSample ? field !== 'status' || isSettled : isOfIdentity)) return undefined
  const hint = isOfIdentity && path.length > 0 ? ' Change the object that it is given, and return that.' : ''
  return {
    message: `${denial ? 'The control plane' : 'A member cluster'} refuses what ${operations[operation].luaFunction} returns (${message}).`,
    advice: `${effects[operation]}${hint}`,
    path,
  }
}
