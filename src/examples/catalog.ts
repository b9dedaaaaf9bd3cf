import type { Operation } from '../karmada/operations.ts'

/** An example's files are in `<view>/<id>/`. Its id is its link, `#example=<id>`, and so never changes. */
export type Example = { id: string; title: string; summary: string } & (
  | { view: 'karmada'; operation: Operation; replicas: number }
  | { view: 'crd' }
  | { view: 'placement'; now?: string }
)

/** The first example of a view is what that view opens with. */
export const examples: Example[] = [
  {
    view: 'karmada',
    id: 'widget',
    title: 'Widget',
    summary: 'A small workload with replicas, status and health. A good first read.',
    operation: 'InterpretHealth',
    replicas: 2,
  },
  {
    view: 'karmada',
    id: 'deployment-hpa',
    title: "Keep an HPA's replicas on a Deployment",
    summary: 'Overrides one built-in rule without losing what it does, and leaves the other six to Karmada.',
    operation: 'Retain',
    replicas: 2,
  },
  {
    view: 'karmada',
    id: 'kueue-clusterqueue',
    title: 'Kueue ClusterQueue',
    summary:
      'Sums quota usage across clusters with exact quantities, and lets each cluster size its own quota.',
    operation: 'AggregateStatus',
    replicas: 0,
  },
  {
    view: 'karmada',
    id: 'keda-scaledobject',
    title: 'KEDA ScaledObject',
    summary:
      'Brings trigger authentications along, and merges conditions: ready everywhere, active anywhere.',
    operation: 'InterpretDependency',
    replicas: 0,
  },
  {
    view: 'karmada',
    id: 'cert-manager-certificate',
    title: 'cert-manager Certificate',
    summary: 'Shows the first certificate of the fleet to expire, and brings the issuer along.',
    operation: 'AggregateStatus',
    replicas: 0,
  },
  {
    view: 'karmada',
    id: 'cloudnativepg-cluster',
    title: 'CloudNativePG Cluster',
    summary: 'Works out requirements without a pod template, and never shrinks a volume.',
    operation: 'Retain',
    replicas: 2,
  },
  {
    view: 'karmada',
    id: 'knative-service',
    title: 'Knative Service',
    summary: 'Leaves the traffic split to each cluster, and tracks generations through a rollout.',
    operation: 'Retain',
    replicas: 0,
  },
  {
    view: 'karmada',
    id: 'leaderworkerset',
    title: 'LeaderWorkerSet',
    summary: 'A GPU workload with two kinds of pod, described as components.',
    operation: 'InterpretComponent',
    replicas: 2,
  },
  {
    view: 'karmada',
    id: 'regional-overrides',
    title: 'Weights and regional overrides',
    summary: 'Policies divide a workload, leave a tainted cluster out, and give Europe its own registry.',
    operation: 'ReviseReplica',
    replicas: 2,
  },
  {
    view: 'karmada',
    id: 'gpu-overflow',
    title: 'Own GPUs first, then rented ones',
    summary: 'The requirements from a script decide how much fits in each cluster, and the rest overflows.',
    operation: 'InterpretReplica',
    replicas: 2,
  },
  {
    view: 'crd',
    id: 'cluster-queue',
    title: 'ClusterQueue without a webhook',
    summary:
      'A borrowing limit needs a cohort, flavors match the covered resources, and preemption has defaults.',
  },
  {
    view: 'crd',
    id: 'immutable-field',
    title: 'Immutable field',
    summary: 'Transition rules refuse an update that changes, adds or removes a storage class.',
  },
  {
    view: 'crd',
    id: 'costly-rule',
    title: 'A rule that costs too much',
    summary: 'The API server refuses a uniqueness check until the strings it compares have a maxLength.',
  },
  {
    view: 'placement',
    id: 'top-by-score',
    title: 'Top three by score',
    summary: 'Ranks clusters by free GPUs and by cost, and shows why each of the others is out.',
  },
  {
    view: 'placement',
    id: 'expired-score',
    title: 'An expired score',
    summary:
      'An overloaded cluster stops reporting, its score becomes 0, and it wins. Move the clock to see when.',
    now: '2026-03-10T12:15:00Z',
  },
  {
    view: 'placement',
    id: 'steady-outweighs',
    title: 'Steady outweighs a better cluster',
    summary: 'Additive mode gives the current cluster 100 points that nobody asked for.',
  },
]
