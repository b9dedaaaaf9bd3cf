name: reports the URL and the generations
operation: InterpretStatus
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
  status:
    url: https://thumbnails.shop.example.com
    generation: 6
    observedGeneration: 6
    resourceTemplateGeneration: 4
