import type { Role } from '../kube/roles.ts'

export const POLICY_GROUP = 'policy.karmada.io'

export const policyKinds = [
  'PropagationPolicy',
  'ClusterPropagationPolicy',
  'OverridePolicy',
  'ClusterOverridePolicy',
] as const

export const policyRole: Role = { kinds: policyKinds, group: POLICY_GROUP, named: true }
export const clusterRole: Role = { kinds: ['Cluster'], group: 'cluster.karmada.io', named: true }

export const CLUSTERS_COMMAND = 'kubectl --context karmada-apiserver get clusters -o yaml'
