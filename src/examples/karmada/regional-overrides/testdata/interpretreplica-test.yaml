name: counts the replicas
operation: InterpretReplica
desiredObj:
  apiVersion: example.io/v1
  kind: Storefront
  metadata:
    name: web
    namespace: shop
    generation: 1
  spec:
    replicas: 6
    image: docker.io/shop/web:2.1
    currency: USD
output:
  replica: 6
