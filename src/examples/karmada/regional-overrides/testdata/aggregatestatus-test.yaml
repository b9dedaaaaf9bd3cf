name: adds up the ready replicas
operation: AggregateStatus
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
statusItems:
  - clusterName: ohio
    applied: true
    status:
      observedGeneration: 1
      readyReplicas: 2
  - clusterName: paris
    applied: true
    status:
      observedGeneration: 1
      readyReplicas: 1
output:
  aggregatedStatus:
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
    status:
      readyReplicas: 3
