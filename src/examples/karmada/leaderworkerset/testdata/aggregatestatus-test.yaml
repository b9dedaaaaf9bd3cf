name: sums groups and publishes the template's generation
operation: AggregateStatus
desiredObj:
  apiVersion: leaderworkerset.x-k8s.io/v1
  kind: LeaderWorkerSet
  metadata:
    name: inference
    namespace: models
    generation: 2
statusItems:
  - clusterName: member1
    applied: true
    health: Healthy
    status:
      replicas: 2
      readyReplicas: 2
      updatedReplicas: 2
      generation: 5
      observedGeneration: 5
      resourceTemplateGeneration: 2
  - clusterName: member2
    applied: true
    health: Unhealthy
    status:
      replicas: 1
      updatedReplicas: 1
      generation: 1
      observedGeneration: 1
      resourceTemplateGeneration: 2
output:
  aggregatedStatus:
    apiVersion: leaderworkerset.x-k8s.io/v1
    kind: LeaderWorkerSet
    metadata:
      name: inference
      namespace: models
      generation: 2
    status:
      replicas: 3
      readyReplicas: 2
      updatedReplicas: 3
      observedGeneration: 2
---
name: publishes no generation until every cluster has reported
operation: AggregateStatus
desiredObj:
  apiVersion: leaderworkerset.x-k8s.io/v1
  kind: LeaderWorkerSet
  metadata:
    name: inference
    namespace: models
    generation: 2
statusItems:
  - clusterName: member1
    applied: true
    health: Healthy
    status:
      replicas: 2
      readyReplicas: 2
      updatedReplicas: 2
      generation: 5
      observedGeneration: 5
      resourceTemplateGeneration: 2
  - clusterName: member3
    health: Unknown
output:
  aggregatedStatus:
    apiVersion: leaderworkerset.x-k8s.io/v1
    kind: LeaderWorkerSet
    metadata:
      name: inference
      namespace: models
      generation: 2
    status:
      replicas: 2
      readyReplicas: 2
      updatedReplicas: 2
