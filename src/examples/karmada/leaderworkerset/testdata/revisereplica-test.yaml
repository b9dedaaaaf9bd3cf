name: writes the number of groups
operation: ReviseReplica
desiredObj:
  apiVersion: leaderworkerset.x-k8s.io/v1
  kind: LeaderWorkerSet
  metadata:
    name: inference
    namespace: models
    generation: 2
  spec:
    replicas: 3
inputReplicas: 2
output:
  revised:
    apiVersion: leaderworkerset.x-k8s.io/v1
    kind: LeaderWorkerSet
    metadata:
      name: inference
      namespace: models
      generation: 2
    spec:
      replicas: 2
---
name: leaves the groups alone when components are in use
operation: ReviseReplica
desiredObj:
  apiVersion: leaderworkerset.x-k8s.io/v1
  kind: LeaderWorkerSet
  metadata:
    name: inference
    namespace: models
    generation: 2
  spec:
    replicas: 3
inputReplicas: 0
output:
  revised:
    apiVersion: leaderworkerset.x-k8s.io/v1
    kind: LeaderWorkerSet
    metadata:
      name: inference
      namespace: models
      generation: 2
    spec:
      replicas: 3
