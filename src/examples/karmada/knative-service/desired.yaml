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
