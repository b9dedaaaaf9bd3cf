name: keeps a volume that was enlarged in the member
operation: Retain
desiredObj:
  apiVersion: postgresql.cnpg.io/v1
  kind: Cluster
  metadata:
    name: catalog
    namespace: shop
    generation: 1
  spec:
    instances: 3
    storage:
      size: 500Gi
observedObj:
  apiVersion: postgresql.cnpg.io/v1
  kind: Cluster
  metadata:
    name: catalog
    namespace: shop
    generation: 1
  spec:
    instances: 3
    storage:
      size: 1Ti
output:
  retained:
    apiVersion: postgresql.cnpg.io/v1
    kind: Cluster
    metadata:
      name: catalog
      namespace: shop
      generation: 1
    spec:
      instances: 3
      storage:
        size: 1Ti
---
name: lets the template enlarge a volume
operation: Retain
desiredObj:
  apiVersion: postgresql.cnpg.io/v1
  kind: Cluster
  metadata:
    name: catalog
    namespace: shop
    generation: 1
  spec:
    instances: 3
    storage:
      size: 2Ti
observedObj:
  apiVersion: postgresql.cnpg.io/v1
  kind: Cluster
  metadata:
    name: catalog
    namespace: shop
    generation: 1
  spec:
    instances: 3
    storage:
      size: 900Gi
output:
  retained:
    apiVersion: postgresql.cnpg.io/v1
    kind: Cluster
    metadata:
      name: catalog
      namespace: shop
      generation: 1
    spec:
      instances: 3
      storage:
        size: 2Ti
