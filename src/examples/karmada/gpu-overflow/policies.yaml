apiVersion: policy.karmada.io/v1alpha1
kind: PropagationPolicy
metadata: {name: search, namespace: shop}
spec:
  resourceSelectors:
    - {apiVersion: example.io/v1, kind: ModelServer}
  placement:
    clusterAffinities:
      - affinityName: own
        labelSelector: {matchLabels: {owner: us}}
        # These get only what the clusters above have no room for.
        overflowAffinities:
          - affinityName: rented
            labelSelector: {matchLabels: {owner: provider}}
    replicaScheduling:
      replicaSchedulingType: Divided
      weightPreference: {dynamicWeight: AvailableReplicas}
---
apiVersion: cluster.karmada.io/v1alpha1
kind: Cluster
metadata:
  name: hall-a
  labels: {owner: us}
status:
  apiEnablements:
    - {groupVersion: example.io/v1, resources: [{kind: ModelServer}]}
  resourceSummary:
    allocatable: {nvidia.com/gpu: 8, pods: 110}
    allocated: {nvidia.com/gpu: 2, pods: 20}
---
apiVersion: cluster.karmada.io/v1alpha1
kind: Cluster
metadata:
  name: hall-b
  labels: {owner: us}
status:
  apiEnablements:
    - {groupVersion: example.io/v1, resources: [{kind: ModelServer}]}
  resourceSummary:
    allocatable: {nvidia.com/gpu: 8, pods: 110}
    allocated: {nvidia.com/gpu: 4, pods: 20}
---
apiVersion: cluster.karmada.io/v1alpha1
kind: Cluster
metadata:
  name: rented
  labels: {owner: provider}
status:
  apiEnablements:
    - {groupVersion: example.io/v1, resources: [{kind: ModelServer}]}
  resourceSummary:
    allocatable: {nvidia.com/gpu: 64, pods: 110}
    allocated: {nvidia.com/gpu: 0, pods: 20}
