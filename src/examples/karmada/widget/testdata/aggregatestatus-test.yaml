name: sums the clusters that have reported
operation: AggregateStatus
desiredObj:
  apiVersion: example.io/v1
  kind: Widget
  metadata:
    name: checkout
    namespace: shop
    generation: 2
statusItems:
  - clusterName: member1
    applied: true
    health: Healthy
    status:
      observedGeneration: 2
      readyReplicas: 3
  - clusterName: member2
    applied: true
    health: Unhealthy
    status:
      observedGeneration: 2
      readyReplicas: 1
  - clusterName: member3
    health: Unknown
output:
  aggregatedStatus:
    apiVersion: example.io/v1
    kind: Widget
    metadata:
      name: checkout
      namespace: shop
      generation: 2
    status:
      readyReplicas: 4
