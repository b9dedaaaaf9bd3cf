name: all replicas are ready
operation: InterpretHealth
observedObj:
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
output:
  healthy: true
---
name: one replica is not ready
operation: InterpretHealth
observedObj:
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
    readyReplicas: 1
output:
  healthy: false
