name: keeps the count that the HPA chose
operation: Retain
desiredObj:
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: checkout
    namespace: shop
    annotations:
      example.io/hpa: checkout
  spec:
    replicas: 2
observedObj:
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: checkout
    namespace: shop
    annotations:
      example.io/hpa: checkout
  spec:
    replicas: 7
output:
  retained:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: checkout
      namespace: shop
      annotations:
        example.io/hpa: checkout
    spec:
      replicas: 7
---
name: still honours Karmada's label
operation: Retain
desiredObj:
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: checkout
    namespace: shop
    labels:
      resourcetemplate.karmada.io/retain-replicas: "true"
  spec:
    replicas: 2
observedObj:
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: checkout
    namespace: shop
    labels:
      resourcetemplate.karmada.io/retain-replicas: "true"
  spec:
    replicas: 7
output:
  retained:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: checkout
      namespace: shop
      labels:
        resourcetemplate.karmada.io/retain-replicas: "true"
    spec:
      replicas: 7
---
name: lets the template scale to zero
operation: Retain
desiredObj:
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: checkout
    namespace: shop
    annotations:
      example.io/hpa: checkout
  spec:
    replicas: 0
observedObj:
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: checkout
    namespace: shop
    annotations:
      example.io/hpa: checkout
  spec:
    replicas: 7
output:
  retained:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: checkout
      namespace: shop
      annotations:
        example.io/hpa: checkout
    spec:
      replicas: 0
---
name: gives other Deployments the template's count
operation: Retain
desiredObj:
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: checkout
    namespace: shop
  spec:
    replicas: 2
observedObj:
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    name: checkout
    namespace: shop
  spec:
    replicas: 7
output:
  retained:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: checkout
      namespace: shop
    spec:
      replicas: 2
