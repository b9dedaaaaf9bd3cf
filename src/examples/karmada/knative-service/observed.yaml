apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: thumbnails
  namespace: shop
  generation: 6
  annotations:
    resourcetemplate.karmada.io/generation: "4"
spec:
  template:
    spec:
      containerConcurrency: 10
      serviceAccountName: thumbnails
      containers:
        - image: example.com/thumbnails:2.1
          env:
            - name: BUCKET_KEY
              valueFrom:
                secretKeyRef:
                  name: image-bucket
                  key: key
  traffic:
    - revisionName: thumbnails-00003
      percent: 90
    - latestRevision: true
      percent: 10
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
