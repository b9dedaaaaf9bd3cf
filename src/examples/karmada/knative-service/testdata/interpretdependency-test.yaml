name: brings the Secret and the ServiceAccount along
operation: InterpretDependency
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
output:
  dependencies:
    - apiVersion: v1
      kind: Secret
      namespace: shop
      name: image-bucket
    - apiVersion: v1
      kind: ServiceAccount
      namespace: shop
      name: thumbnails
