apiVersion: example.io/v1
kind: ModelServer
metadata:
  name: search
  namespace: shop
  generation: 1
spec:
  replicas: 2
  gpus: 2
status:
  observedGeneration: 1
  readyReplicas: 2
