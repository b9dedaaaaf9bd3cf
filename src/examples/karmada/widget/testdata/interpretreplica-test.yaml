name: counts replicas and what one needs
operation: InterpretReplica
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
  replica: 5
  requires:
    resourceRequest:
      cpu: 250m
      memory: 256Mi
