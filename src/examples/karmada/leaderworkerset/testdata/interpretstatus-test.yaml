name: reports the counts and the generations
operation: InterpretStatus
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
output:
  status:
    replicas: 2
    readyReplicas: 2
    updatedReplicas: 2
    generation: 5
    observedGeneration: 5
    resourceTemplateGeneration: 2
