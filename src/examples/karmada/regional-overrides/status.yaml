clusterName: ohio
applied: true
status:
  observedGeneration: 1
  readyReplicas: 2
---
clusterName: paris
applied: true
status:
  observedGeneration: 1
  readyReplicas: 1
