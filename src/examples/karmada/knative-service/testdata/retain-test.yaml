name: keeps the member's traffic split
operation: Retain
desiredObj:
  apiVersion: serving.knative.dev/v1
  kind: Service
  metadata:
    name: thumbnails
    namespace: shop
    generation: 4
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
observedObj:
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
output:
  retained:
    apiVersion: serving.knative.dev/v1
    kind: Service
    metadata:
      name: thumbnails
      namespace: shop
      generation: 4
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
---
name: the template's split wins
operation: Retain
desiredObj:
  apiVersion: serving.knative.dev/v1
  kind: Service
  metadata:
    name: thumbnails
    namespace: shop
    generation: 4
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
      - latestRevision: true
        percent: 100
observedObj:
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
output:
  retained:
    apiVersion: serving.knative.dev/v1
    kind: Service
    metadata:
      name: thumbnails
      namespace: shop
      generation: 4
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
        - latestRevision: true
          percent: 100
