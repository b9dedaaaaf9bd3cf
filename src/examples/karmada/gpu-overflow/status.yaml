clusterName: hall-a
applied: true
status:
  observedGeneration: 1
  readyReplicas: 2
---
clusterName: hall-b
applied: true
status:
  observedGeneration: 1
  readyReplicas: 1
