name: reports the phase and the counts
operation: InterpretStatus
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
output:
  status:
    phase: Cluster in healthy state
    instances: 3
    readyInstances: 3
