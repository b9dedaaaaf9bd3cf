name: healthy when every group is ready and updated
operation: InterpretHealth
observedObj:
  apiVersion: leaderworkerset.x-k8s.io/v1
  kind: LeaderWorkerSet
  metadata:
    name: inference
    namespace: models
    generation: 5
    annotations:
      resourcetemplate.karmada.io/generation: "2"
  status:
    observedGeneration: 5
    replicas: 2
    readyReplicas: 2
    updatedReplicas: 2
  spec:
    replicas: 2
output:
  healthy: true
---
name: unhealthy with a group missing
operation: InterpretHealth
observedObj:
  apiVersion: leaderworkerset.x-k8s.io/v1
  kind: LeaderWorkerSet
  metadata:
    name: inference
    namespace: models
    generation: 5
    annotations:
      resourcetemplate.karmada.io/generation: "2"
  status:
    observedGeneration: 5
    replicas: 2
    readyReplicas: 2
    updatedReplicas: 2
  spec:
    replicas: 3
output:
  healthy: false
---
name: unhealthy without a status
operation: InterpretHealth
observedObj:
  apiVersion: leaderworkerset.x-k8s.io/v1
  kind: LeaderWorkerSet
  metadata:
    name: inference
    namespace: models
    generation: 2
  spec:
    replicas: 2
output:
  healthy: false
