clusterName: member1
applied: true
health: Healthy
status:
  url: https://thumbnails.shop.example.com
  generation: 6
  observedGeneration: 6
  resourceTemplateGeneration: 4
---
clusterName: member2
applied: true
health: Healthy
status:
  url: https://thumbnails.shop.example.com
  generation: 2
  observedGeneration: 2
  resourceTemplateGeneration: 4
