import { operations } from '../../karmada/operations.ts'
import { getIn, isSameJson, textAt } from '../../kube/json.ts'
import { listAt, namespaceOf } from '../../kube/objects.ts'
import { isOutOfReach } from '../../policy/dependencies.ts'
import { type FleetCall, objectIn } from '../control-plane/state.ts'
import { differences } from '../difference.ts'
import type { Stage } from '../stories/stage.ts'
import type { Fault } from './finding.ts'

const effects: Partial<Record<FleetCall['operation'], string>> = {
  InterpretComponent: 'No binding is written, so the object is not propagated.',
  InterpretStatus: 'Neither status nor health reaches the control plane. Return a map.',
  AggregateStatus: 'The template’s status is never written.',
  InterpretDependency: 'That dependency is not propagated.',
  ReviseReplica: 'The object is not created there.',
  Retain: 'Updates never arrive there.',
}

/** A member may also refuse what the template or the scheduler asked for, which is no fault of the script. */
export function refusal(call: FleetCall): Fault | undefined {
  const { operation, denial, memberDenial, args } = call
  const changed = memberDenial?.path.slice(0, 2) ?? []
  const isShare =
    args.replicas !== undefined && getIn(objectIn(call), memberDenial?.path ?? []) === args.replicas
  const isScriptsDoing = !isShare && !isSameJson(getIn(args.desired, changed), getIn(objectIn(call), changed))
  const { message, path } = denial ?? (isScriptsDoing ? memberDenial : undefined) ?? {}
  if (!message) return undefined
  const who = denial ? 'The control plane' : 'A member cluster'
  const advice =
    path?.[0] === 'metadata' || path?.[0] === 'apiVersion'
      ? ' Change the object that it is given, and return that.'
      : ''
  return {
    id: 'control-plane-refuses',
    message: `${who} refuses what ${operations[operation].luaFunction} returns (${message}). ${effects[operation]}${advice}`,
    path,
  }
}

export function replicaMismatch(call: FleetCall, stage: Stage): Fault | undefined {
  const { desired, replicas: wanted } = call.args
  const revised = objectIn(call)
  const given =
    call.operation === 'ReviseReplica' && wanted && revised ? stage.replicasOf(revised) : undefined
  if (given === undefined || given === wanted) return undefined
  const path = differences(desired, revised)[0]?.path ?? []
  const cause = path.length > 0 ? `It changed \`${path.join('.')}\`.` : 'It changed nothing.'
  const message = `After ReviseReplica with ${wanted}, GetReplicas gives ${given}, so a cluster would not run what it was assigned. ${cause}`
  return { id: 'replicas-mismatch', message, path }
}

export function scaledToZero(call: FleetCall): Fault | undefined {
  const { desired, replicas } = call.args
  if (call.operation !== 'ReviseReplica' || replicas !== 0) return undefined
  const { path } = differences(desired, objectIn(call) ?? desired).find(({ after }) => after === 0) ?? {}
  if (!path) return undefined
  const message = `With the MultiplePodTemplatesScheduling gate on, InterpretComponent replaces InterpretReplica and every cluster is assigned 0, so ReviseReplica sets \`${path.join('.')}\` to 0 in every member. Leave the object alone when the count is 0.`
  return { id: 'components-scaled-to-zero', message, path }
}

export function otherNamespace({ results, runs, args: { desired = {} } }: FleetCall): Fault | undefined {
  // A namespace that kube.getPodDependencies fell back to has a finding of its own.
  if (runs.some((run) => run.defaultNamespace)) return undefined
  const away = listAt(results, 'dependencies').find((each) =>
    isOutOfReach(textAt(each, 'namespace'), desired),
  )
  if (!away) return undefined
  const message = `The ${away.kind}${away.name ? ` \`${away.name}\`` : ''} is in \`${away.namespace}\`, but the object is in \`${namespaceOf(desired)}\`. Kubernetes’ garbage collector deletes the binding of a dependency in another namespace, so it does not stay on the members. Give it a policy of its own.`
  // A script that follows the object's own reference is right, and the next object may refer to no other namespace.
  const isObjectsChoice = JSON.stringify(desired).includes(JSON.stringify(away.namespace))
  return {
    id: 'dependency-other-namespace',
    message,
    path: ['namespace'],
    severity: isObjectsChoice ? 'info' : undefined,
  }
}

export function failure({ operation, error }: FleetCall, cluster: string | undefined): Fault | undefined {
  if (!error || error.timedOut || error.stage === 'syntax' || error.stage === 'entry') return undefined
  const message = `${operations[operation].luaFunction} fails${cluster ? ` for ${cluster}` : ''}: ${error.message}`
  return { id: 'step-fails', message }
}
