import { objectOf } from '../../inputs/arguments.ts'
import type { Target } from '../../model.ts'
import type { Operation } from '../../operations.ts'
import type { Args } from '../../types.ts'
import type { Answer } from '../answer.ts'
import { ingressStatus, serviceStatus } from './addresses.ts'
import { aggregateCronJob, jobStatus } from './jobs.ts'
import { aggregateVolume, claimStatus, podStatus } from './phases.ts'
import { derivedService, jobReplicas, podReferences, replicasBy, revising, tlsSecrets } from './pods.ts'
import { retainAccountSecrets, retaining, retainPod, retainReplicas, retainToken } from './retain.ts'
import { RuleFailure, type Rules } from './rule.ts'
import { autoscaler, countedStatus, countsOf, disruptionBudget, rolledOut } from './status.ts'

const replicated: Rules = {
  InterpretReplica: replicasBy(({ replicas }) => replicas),
  ReviseReplica: revising('replicas'),
  InterpretDependency: podReferences,
}

/** By kind. kinds.ts has each one's apiVersion, and dates its rules. */
export const rules: Record<string, Rules> = {
  Deployment: {
    Retain: retainReplicas,
    ...replicated,
    ...countedStatus(countsOf.Deployment),
    InterpretHealth: rolledOut('wanted', 'updatedReplicas', 'availableReplicas'),
  },
  ReplicaSet: {
    ...replicated,
    ...countedStatus(countsOf.ReplicaSet),
    InterpretHealth: rolledOut('wanted', 'availableReplicas'),
  },
  StatefulSet: {
    ...replicated,
    ...countedStatus(countsOf.StatefulSet),
    InterpretHealth: rolledOut('wanted', 'updatedReplicas', 'availableReplicas'),
  },
  DaemonSet: {
    ...countedStatus(countsOf.DaemonSet),
    InterpretHealth: rolledOut('desiredNumberScheduled', 'updatedNumberScheduled', 'numberAvailable'),
    InterpretDependency: podReferences,
  },
  Job: {
    Retain: retaining({
      'spec.selector.matchLabels': 'map[string]string',
      'spec.template.metadata.labels': 'map[string]string',
    }),
    InterpretReplica: jobReplicas,
    ReviseReplica: revising('parallelism'),
    ...jobStatus,
    InterpretDependency: podReferences,
  },
  CronJob: { AggregateStatus: aggregateCronJob, InterpretDependency: podReferences },
  Pod: {
    Retain: retainPod,
    InterpretReplica: replicasBy(() => 1),
    ...podStatus,
    InterpretDependency: podReferences,
  },
  Service: {
    Retain: retaining({ 'spec.healthCheckNodePort': 'int64', 'spec.clusterIP': 'string' }),
    ...serviceStatus,
  },
  Ingress: { ...ingressStatus, InterpretDependency: tlsSecrets },
  ServiceImport: { InterpretDependency: derivedService },
  ServiceAccount: { Retain: retainAccountSecrets },
  Secret: { Retain: retainToken },
  PersistentVolumeClaim: { Retain: retaining({ 'spec.volumeName': 'string' }), ...claimStatus },
  PersistentVolume: { Retain: retaining({ 'spec.claimRef': 'any' }), AggregateStatus: aggregateVolume },
  PodDisruptionBudget: disruptionBudget,
  HorizontalPodAutoscaler: autoscaler,
}

export function runRule(
  { kind }: Target,
  operation: Operation,
  args: Args,
  { now = Date.now(), release }: { now?: number; release?: string },
): Pick<Answer, 'results' | 'error'> {
  const { observed = {}, items, replicas = 0 } = args
  try {
    const object = objectOf(operation, args) ?? {}
    return { results: rules[kind]?.[operation]?.({ kind, object, observed, items, replicas, now, release }) }
  } catch (error) {
    if (error instanceof RuleFailure) return { error: error.error }
    throw error
  }
}
