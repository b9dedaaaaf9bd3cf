clusterName: member1
applied: true
health: Healthy
status:
  replicas: 2
  readyReplicas: 2
  updatedReplicas: 2
  generation: 5
  observedGeneration: 5
  resourceTemplateGeneration: 2
---
clusterName: member2
applied: true
health: Unhealthy
status:
  replicas: 1
  updatedReplicas: 1
  generation: 1
  observedGeneration: 1
  resourceTemplateGeneration: 2
