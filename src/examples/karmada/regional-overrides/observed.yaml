apiVersion: example.io/v1
kind: Storefront
metadata:
  name: web
  namespace: shop
  generation: 1
spec:
  replicas: 2
  image: docker.io/shop/web:2.1
  currency: USD
status:
  observedGeneration: 1
  readyReplicas: 2
