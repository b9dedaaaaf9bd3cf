name: counts the replicas and the GPUs of one
operation: InterpretReplica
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
output:
  replica: 9
  requires:
    resourceRequest:
      nvidia.com/gpu: "2"
