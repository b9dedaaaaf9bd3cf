name: writes the cluster's share
operation: ReviseReplica
desiredObj:
  apiVersion: example.io/v1
  kind: Widget
  metadata:
    name: checkout
    namespace: shop
    generation: 2
  spec:
    replicas: 5
inputReplicas: 3
output:
  revised:
    apiVersion: example.io/v1
    kind: Widget
    metadata:
      name: checkout
      namespace: shop
      generation: 2
    spec:
      replicas: 3
