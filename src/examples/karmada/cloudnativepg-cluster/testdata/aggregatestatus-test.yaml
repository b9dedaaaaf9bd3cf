name: shows the phase of the cluster that is not healthy
operation: AggregateStatus
desiredObj:
  apiVersion: postgresql.cnpg.io/v1
  kind: Cluster
  metadata:
    name: catalog
    namespace: shop
    generation: 1
statusItems:
  - clusterName: member1
    applied: true
    health: Healthy
    status:
      phase: Cluster in healthy state
      instances: 3
      readyInstances: 3
  - clusterName: member2
    applied: true
    health: Unhealthy
    status:
      phase: Creating a new replica
      instances: 3
      readyInstances: 2
  - clusterName: member3
    health: Unknown
output:
  aggregatedStatus:
    apiVersion: postgresql.cnpg.io/v1
    kind: Cluster
    metadata:
      name: catalog
      namespace: shop
      generation: 1
    status:
      instances: 6
      readyInstances: 5
      phase: Creating a new replica
      phaseReason: In member2
