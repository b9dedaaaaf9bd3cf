name: adds up the ready replicas
operation: AggregateStatus
desiredObj:
  apiVersion: example.io/v1
  kind: ModelServer
  metadata:
    name: search
    namespace: shop
    generation: 1
  spec:
    replicas: 9
    gpus: 2
statusItems:
  - clusterName: hall-a
    applied: true
    status:
      observedGeneration: 1
      readyReplicas: 2
  - clusterName: hall-b
    applied: true
    status:
      observedGeneration: 1
      readyReplicas: 1
output:
  aggregatedStatus:
    apiVersion: example.io/v1
    kind: ModelServer
    metadata:
      name: search
      namespace: shop
      generation: 1
    spec:
      replicas: 9
      gpus: 2
    status:
      readyReplicas: 3
