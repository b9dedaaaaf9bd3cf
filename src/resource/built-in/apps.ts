import { retainReplicasLabel } from '../../karmada/chain/built-in/retain.ts'
import { generationAnnotation } from '../../karmada/chain/kinds.ts'
import { isSameJson, type JsonObject } from '../../kube/json.ts'
import { annotationsOf, mapAt } from '../../kube/objects.ts'
import { pod } from './pod.ts'
import { type BuiltInKind, labels, status } from './row.ts'

const pods = { selector: { matchLabels: labels }, template: { metadata: { labels }, spec: pod } }
const ready = { observedGeneration: 3, replicas: 3, readyReplicas: 3, availableReplicas: 3 }
const podFields = ['spec.selector', 'spec.template', 'spec.template.metadata.labels']
const updateFields = ['spec.revisionHistoryLimit', 'spec.updateStrategy', 'spec.updateStrategy.type']
const rollout = 'observedGeneration conditions readyReplicas'

const atMostReplicas = (...names: string[]): [string, string][] => [
  ...['readyReplicas', 'availableReplicas', ...names].map((name): [string, string] => [name, 'replicas']),
  ['availableReplicas', 'readyReplicas'],
]

const unhealthy = (available: string, updated?: string): BuiltInKind['unhealthy'] => ({
  'a member that has not seen its latest spec': { metadata: { generation: 4 } },
  ...(updated && { 'a rollout with 1 of 3 pods updated': status({ [updated]: 1 }) }),
  'a member with 2 of 3 pods available': status({ [available]: 2 }),
})

const rolling = (counts: JsonObject): BuiltInKind['members'] => ({
  'two members, one in mid-rollout': [{}, status(counts)],
  'two members, one of which has not seen its latest spec': [{}, status({ observedGeneration: 2 })],
  'two members, one still on an older template': [
    {},
    {
      metadata: { generation: 5, annotations: { [generationAnnotation]: '2' } },
      status: { observedGeneration: 5 },
    },
  ],
})

function templateGeneration(daemonSet: JsonObject, old = daemonSet): JsonObject {
  const key = 'deprecated.daemonset.template.generation'
  const isEdited = !isSameJson(mapAt(old, 'spec').template, mapAt(daemonSet, 'spec').template)
  return {
    metadata: { annotations: { [key]: String((Number(annotationsOf(old)[key]) || 1) + Number(isEdited)) } },
  }
}

export const apps: Record<string, BuiltInKind> = {
  Deployment: {
    typical: {
      spec: { replicas: 3, ...pods },
      status: {
        ...ready,
        updatedReplicas: 3,
        conditions: [
          { type: 'Available', status: 'True', reason: 'MinimumReplicasAvailable' },
          { type: 'Progressing', status: 'True', reason: 'NewReplicaSetAvailable' },
        ],
      },
    },
    alwaysSet: [
      ...podFields,
      ...['spec.replicas', 'spec.strategy', 'spec.strategy.type'],
      ...['spec.revisionHistoryLimit', 'spec.progressDeadlineSeconds'],
    ],
    generation: 'spec and annotations',
    status: {},
    optional: `${rollout} replicas updatedReplicas availableReplicas unavailableReplicas collisionCount`,
    immutable: ['selector'],
    atMost: atMostReplicas('updatedReplicas'),
    unhealthy: unhealthy('availableReplicas', 'updatedReplicas'),
    templates: {
      'a template with the retain-replicas label': {
        metadata: { labels: { [retainReplicasLabel]: 'true' } },
        spec: { replicas: 2 },
      },
    },
    members: rolling({ updatedReplicas: 1, readyReplicas: 2, availableReplicas: 2, unavailableReplicas: 1 }),
  },
  ReplicaSet: {
    typical: { spec: { replicas: 3, ...pods }, status: ready },
    alwaysSet: [...podFields, 'spec.replicas'],
    generation: 'spec',
    status: { replicas: 0 },
    optional: `${rollout} fullyLabeledReplicas availableReplicas`,
    immutable: ['selector'],
    atMost: atMostReplicas('fullyLabeledReplicas'),
    unhealthy: unhealthy('availableReplicas'),
    members: rolling({ readyReplicas: 2, availableReplicas: 1 }),
  },
  StatefulSet: {
    typical: { spec: { replicas: 3, ...pods }, status: { ...ready, currentReplicas: 3, updatedReplicas: 3 } },
    alwaysSet: [
      ...podFields,
      ...updateFields,
      'spec.replicas',
      'spec.serviceName',
      'spec.podManagementPolicy',
    ],
    generation: 'spec',
    status: { replicas: 0, availableReplicas: 0 },
    optional: `${rollout} currentReplicas updatedReplicas currentRevision updateRevision collisionCount`,
    immutable: ['selector', 'serviceName', 'podManagementPolicy', 'volumeClaimTemplates'],
    atMost: atMostReplicas('currentReplicas', 'updatedReplicas'),
    unhealthy: unhealthy('availableReplicas', 'updatedReplicas'),
    members: rolling({ currentReplicas: 2, updatedReplicas: 1, readyReplicas: 2, availableReplicas: 2 }),
  },
  DaemonSet: {
    typical: {
      spec: pods,
      status: {
        observedGeneration: 3,
        desiredNumberScheduled: 3,
        currentNumberScheduled: 3,
        updatedNumberScheduled: 3,
        numberReady: 3,
        numberAvailable: 3,
        numberMisscheduled: 0,
      },
    },
    alwaysSet: [...podFields, ...updateFields],
    generation: 'spec',
    status: { currentNumberScheduled: 0, numberMisscheduled: 0, desiredNumberScheduled: 0, numberReady: 0 },
    optional:
      'observedGeneration conditions updatedNumberScheduled numberAvailable numberUnavailable collisionCount',
    adds: templateGeneration,
    immutable: ['selector'],
    unhealthy: unhealthy('numberAvailable', 'updatedNumberScheduled'),
    members: rolling({
      updatedNumberScheduled: 1,
      numberAvailable: 2,
      numberUnavailable: 1,
      numberMisscheduled: 1,
    }),
  },
}
