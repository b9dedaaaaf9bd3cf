apiVersion: apps/v1
kind: Deployment
metadata:
  name: checkout
  namespace: shop
  generation: 5
  annotations:
    example.io/hpa: checkout
    resourcetemplate.karmada.io/generation: "2"
spec:
  replicas: 7
  selector:
    matchLabels:
      app: checkout
  template:
    metadata:
      labels:
        app: checkout
    spec:
      containers:
      - name: checkout
        image: registry.example.io/checkout:2.4
        envFrom:
        - configMapRef:
            name: checkout-settings
        resources:
          requests:
            cpu: 500m
            memory: 512Mi
status:
  observedGeneration: 5
  replicas: 7
  updatedReplicas: 7
  readyReplicas: 7
  availableReplicas: 7
