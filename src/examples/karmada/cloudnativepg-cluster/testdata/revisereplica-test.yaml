name: writes the number of instances
operation: ReviseReplica
desiredObj:
  apiVersion: postgresql.cnpg.io/v1
  kind: Cluster
  metadata:
    name: catalog
    namespace: shop
    generation: 1
  spec:
    instances: 3
inputReplicas: 2
output:
  revised:
    apiVersion: postgresql.cnpg.io/v1
    kind: Cluster
    metadata:
      name: catalog
      namespace: shop
      generation: 1
    spec:
      instances: 2
