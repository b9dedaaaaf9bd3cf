name: healthy when ready
operation: InterpretHealth
observedObj:
  apiVersion: serving.knative.dev/v1
  kind: Service
  metadata:
    name: thumbnails
    namespace: shop
    generation: 6
    annotations:
      resourcetemplate.karmada.io/generation: "4"
  status:
    observedGeneration: 6
    url: https://thumbnails.shop.example.com
    latestReadyRevisionName: thumbnails-00004
    conditions:
      - type: ConfigurationsReady
        status: "True"
      - type: Ready
        status: "True"
      - type: RoutesReady
        status: "True"
output:
  healthy: true
---
name: unhealthy while the status describes an older spec
operation: InterpretHealth
observedObj:
  apiVersion: serving.knative.dev/v1
  kind: Service
  metadata:
    name: thumbnails
    namespace: shop
    generation: 7
    annotations:
      resourcetemplate.karmada.io/generation: "4"
  status:
    observedGeneration: 6
    url: https://thumbnails.shop.example.com
    latestReadyRevisionName: thumbnails-00004
    conditions:
      - type: ConfigurationsReady
        status: "True"
      - type: Ready
        status: "True"
      - type: RoutesReady
        status: "True"
output:
  healthy: false
---
name: unhealthy without a status
operation: InterpretHealth
observedObj:
  apiVersion: serving.knative.dev/v1
  kind: Service
  metadata:
    name: thumbnails
    namespace: shop
    generation: 4
output:
  healthy: false
