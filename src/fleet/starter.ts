import type { Target } from '../karmada/model.ts'

/** A placement by names and weights alone. */
export interface PlainFleet {
  type: 'Duplicated' | 'Divided'
  clusters: { name: string; weight: number }[]
  propagateDeps: boolean
}

export const starterFleet: PlainFleet = {
  type: 'Divided',
  clusters: ['member1', 'member2', 'member3'].map((name) => ({ name, weight: 1 })),
  propagateDeps: true,
}

// Saved work is migrated before the YAML writer has loaded.
const scalar = (text: string): string =>
  /^(?!(y|n|yes|no|on|off|true|false|null)$)[a-z][\w./-]*$/i.test(text) ? text : JSON.stringify(text)

/** A policy that selects the target, and a Cluster for each member. */
export function policiesFor(
  target: Target,
  { type, clusters, propagateDeps }: PlainFleet = starterFleet,
): string {
  const [apiVersion, kind] = [scalar(target.apiVersion.replace(/^\//, '')), scalar(target.kind)]
  const weights = clusters
    .filter(({ weight }) => type === 'Divided' && weight > 0)
    .map(
      ({ name, weight }) =>
        `          - targetCluster: {clusterNames: [${scalar(name)}]}\n            weight: ${weight}\n`,
    )
  const policy = `apiVersion: policy.karmada.io/v1alpha1
kind: ClusterPropagationPolicy
metadata: {name: place}
spec:
  resourceSelectors:
    - {apiVersion: ${apiVersion}, kind: ${kind}}
  propagateDeps: ${propagateDeps}
  placement:
    replicaScheduling:
      replicaSchedulingType: ${type}
${weights.length > 0 ? `      weightPreference:\n        staticWeightList:\n${weights.join('')}` : ''}`
  const members = clusters.map(
    ({ name }) => `apiVersion: cluster.karmada.io/v1alpha1
kind: Cluster
metadata: {name: ${scalar(name)}}
status:
  apiEnablements:
    - {groupVersion: ${apiVersion}, resources: [{kind: ${kind}}]}
  resourceSummary:
    allocatable: {cpu: 32, memory: 128Gi, pods: 110}
`,
  )
  return [policy, ...members].join('---\n')
}
