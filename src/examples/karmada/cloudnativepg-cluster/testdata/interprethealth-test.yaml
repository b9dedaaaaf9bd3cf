name: healthy when every instance is ready
operation: InterpretHealth
observedObj:
  apiVersion: postgresql.cnpg.io/v1
  kind: Cluster
  metadata:
    name: catalog
    namespace: shop
    generation: 2
  status:
    phase: Cluster in healthy state
    instances: 3
    readyInstances: 3
    currentPrimary: catalog-1
  spec:
    instances: 3
output:
  healthy: true
---
name: unhealthy right after scaling up
operation: InterpretHealth
observedObj:
  apiVersion: postgresql.cnpg.io/v1
  kind: Cluster
  metadata:
    name: catalog
    namespace: shop
    generation: 2
  status:
    phase: Cluster in healthy state
    instances: 3
    readyInstances: 3
    currentPrimary: catalog-1
  spec:
    instances: 5
output:
  healthy: false
---
name: unhealthy without a status
operation: InterpretHealth
observedObj:
  apiVersion: postgresql.cnpg.io/v1
  kind: Cluster
  metadata:
    name: catalog
    namespace: shop
    generation: 1
  spec:
    instances: 3
output:
  healthy: false
