name: all replicas are ready
operation: InterpretHealth
observedObj:
  apiVersion: example.io/v1
  kind: ModelServer
  metadata:
    name: search
    namespace: shop
    generation: 1
  spec:
    replicas: 2
    gpus: 2
  status:
    observedGeneration: 1
    readyReplicas: 2
output:
  healthy: true
---
name: one replica is not ready
operation: InterpretHealth
observedObj:
  apiVersion: example.io/v1
  kind: ModelServer
  metadata:
    name: search
    namespace: shop
    generation: 1
  spec:
    replicas: 2
    gpus: 2
  status:
    observedGeneration: 1
    readyReplicas: 1
output:
  healthy: false
