apiVersion: example.io/v1
kind: Widget
metadata:
  name: checkout
  namespace: shop
  generation: 2
spec:
  replicas: 3
status:
  observedGeneration: 2
  readyReplicas: 3
