name: healthy when every replica is ready
operation: InterpretHealth
observedObj:
  apiVersion: example.io/v1
  kind: Widget
  metadata:
    name: checkout
    namespace: shop
    generation: 2
  spec:
    replicas: 3
  status:
    observedGeneration: 2
    readyReplicas: 3
output:
  healthy: true
---
name: unhealthy while the status describes an older spec
operation: InterpretHealth
observedObj:
  apiVersion: example.io/v1
  kind: Widget
  metadata:
    name: checkout
    namespace: shop
    generation: 3
  spec:
    replicas: 3
  status:
    observedGeneration: 2
    readyReplicas: 3
output:
  healthy: false
---
name: unhealthy without a status
operation: InterpretHealth
observedObj:
  apiVersion: example.io/v1
  kind: Widget
  metadata:
    name: checkout
    namespace: shop
    generation: 2
  spec:
    replicas: 3
output:
  healthy: false
