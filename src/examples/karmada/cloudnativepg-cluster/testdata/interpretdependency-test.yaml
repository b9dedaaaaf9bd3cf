name: brings the owner's credentials and the queries along
operation: InterpretDependency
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
    resources:
      requests:
        cpu: "2"
        memory: 8Gi
    affinity:
      nodeSelector:
        example.com/disk: nvme
    bootstrap:
      initdb:
        database: catalog
        owner: catalog
        secret:
          name: catalog-owner
    monitoring:
      customQueriesConfigMap:
        - name: catalog-metrics
          key: queries
output:
  dependencies:
    - apiVersion: v1
      kind: ConfigMap
      namespace: shop
      name: catalog-metrics
    - apiVersion: v1
      kind: Secret
      namespace: shop
      name: catalog-owner
