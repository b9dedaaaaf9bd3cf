name: brings its ConfigMap along
operation: InterpretDependency
desiredObj:
  apiVersion: example.io/v1
  kind: Widget
  metadata:
    name: checkout
    namespace: shop
    generation: 2
  spec:
    replicas: 5
    template:
      spec:
        containers:
          - name: app
            image: example.io/checkout:1.4
            envFrom:
              - configMapRef:
                  name: checkout-settings
            resources:
              requests:
                cpu: 250m
                memory: 256Mi
output:
  dependencies:
    - apiVersion: v1
      kind: ConfigMap
      namespace: shop
      name: checkout-settings
