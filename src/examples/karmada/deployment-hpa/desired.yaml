apiVersion: apps/v1
kind: Deployment
metadata:
  name: checkout
  namespace: shop
  generation: 2
  annotations:
    example.io/hpa: checkout
spec:
  replicas: 2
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
