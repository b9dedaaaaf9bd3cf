apiVersion: example.io/v1
kind: ModelServer
metadata:
  name: search
  namespace: shop
  generation: 1
spec:
  replicas: 9
  gpus: 2
