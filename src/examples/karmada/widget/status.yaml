clusterName: member1
applied: true
health: Healthy
status:
  observedGeneration: 2
  readyReplicas: 3
---
clusterName: member2
applied: true
health: Unhealthy
status:
  observedGeneration: 2
  readyReplicas: 1
