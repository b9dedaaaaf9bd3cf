clusterName: member1
applied: true
health: Healthy
status:
  generation: 5
  observedGeneration: 5
  resourceTemplateGeneration: 2
  replicas: 7
  updatedReplicas: 7
  readyReplicas: 7
  availableReplicas: 7
---
clusterName: member2
applied: true
health: Healthy
status:
  generation: 1
  observedGeneration: 1
  resourceTemplateGeneration: 2
  replicas: 2
  updatedReplicas: 2
  readyReplicas: 2
  availableReplicas: 2
