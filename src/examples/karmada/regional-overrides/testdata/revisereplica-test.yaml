name: writes the cluster's share
operation: ReviseReplica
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
inputReplicas: 2
output:
  revised:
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
