name: publishes the template's generation once all have seen it
operation: AggregateStatus
desiredObj:
  apiVersion: serving.knative.dev/v1
  kind: Service
  metadata:
    name: thumbnails
    namespace: shop
    generation: 4
statusItems:
  - clusterName: member1
    applied: true
    health: Healthy
    status:
      url: https://thumbnails.shop.example.com
      generation: 6
      observedGeneration: 6
      resourceTemplateGeneration: 4
  - clusterName: member2
    applied: true
    health: Healthy
    status:
      url: https://thumbnails.shop.example.com
      generation: 2
      observedGeneration: 2
      resourceTemplateGeneration: 4
output:
  aggregatedStatus:
    apiVersion: serving.knative.dev/v1
    kind: Service
    metadata:
      name: thumbnails
      namespace: shop
      generation: 4
    status:
      url: https://thumbnails.shop.example.com
      observedGeneration: 4
      conditions:
        - type: Ready
          status: "True"
          reason: AllClustersReady
---
name: keeps the previous generation while a cluster is behind
operation: AggregateStatus
desiredObj:
  apiVersion: serving.knative.dev/v1
  kind: Service
  metadata:
    name: thumbnails
    namespace: shop
    generation: 4
  status:
    observedGeneration: 3
statusItems:
  - clusterName: member1
    applied: true
    health: Healthy
    status:
      url: https://thumbnails.shop.example.com
      generation: 6
      observedGeneration: 6
      resourceTemplateGeneration: 4
  - clusterName: member2
    applied: true
    health: Unhealthy
    status:
      generation: 1
      observedGeneration: 1
      resourceTemplateGeneration: 3
output:
  aggregatedStatus:
    apiVersion: serving.knative.dev/v1
    kind: Service
    metadata:
      name: thumbnails
      namespace: shop
      generation: 4
    status:
      url: https://thumbnails.shop.example.com
      observedGeneration: 3
      conditions:
        - type: Ready
          status: "False"
          reason: ClustersNotReady
          message: Waiting for member2
