name: writes the cluster's share
operation: ReviseReplica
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
inputReplicas: 2
output:
  revised:
    apiVersion: example.io/v1
    kind: ModelServer
    metadata:
      name: search
      namespace: shop
      generation: 1
    spec:
      replicas: 2
      gpus: 2
