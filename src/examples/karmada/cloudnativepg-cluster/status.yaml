clusterName: member1
applied: true
health: Healthy
status:
  phase: Cluster in healthy state
  instances: 3
  readyInstances: 3
---
clusterName: member2
applied: true
health: Unhealthy
status:
  phase: Creating a new replica
  instances: 3
  readyInstances: 2
