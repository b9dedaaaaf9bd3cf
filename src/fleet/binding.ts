import { isObject, type JsonObject } from '../kube/json.ts'
import { type Caller, type Step, skipped } from './steps.ts'

/** What the control plane learns from the template alone. */
export interface Binding {
  steps: Record<'InterpretDependency' | 'InterpretReplica' | 'InterpretComponent', Step>
  /** False when reading the replicas failed: nothing is propagated then. */
  written: boolean
  replicas: number
  /** Only a workload has its replicas revised. */
  isWorkload: boolean
}

export function replicasIn({ run }: Step): number | undefined {
  return typeof run?.results?.replica === 'number' ? run.results.replica : undefined
}

/** The whole object that Retain, ReviseReplica or AggregateStatus returned. */
export const objectIn = ({ run }: Step): JsonObject | undefined =>
  Object.values(run?.results ?? {}).find(isObject)

export const noBinding: Step = skipped('No binding was written, because reading the replicas failed.')

export function buildBinding(caller: Caller, template: JsonObject, componentGate: boolean): Binding {
  const args = { desired: template }
  const component =
    componentGate || !caller.scripts.InterpretComponent
      ? caller.call('InterpretComponent', args)
      : skipped(
          'Karmada calls it only with the MultiplePodTemplatesScheduling gate, which is off by default.',
        )
  const replica = component.run
    ? skipped('With the MultiplePodTemplatesScheduling gate, InterpretComponent is called instead.')
    : caller.call('InterpretReplica', args)
  const written = component.outcome !== 'failed' && replica.outcome !== 'failed'
  const replicas = replicasIn(replica) ?? 0
  const components = component.run?.results?.components
  return {
    steps: {
      InterpretDependency: written ? caller.call('InterpretDependency', args) : noBinding,
      InterpretReplica: replica,
      InterpretComponent: component,
    },
    written,
    replicas,
    isWorkload:
      replicas > 0 ||
      isObject(replica.run?.results?.requires) ||
      (Array.isArray(components) && components.length > 0),
  }
}
