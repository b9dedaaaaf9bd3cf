name: counts instances and what one needs
operation: InterpretReplica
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
  replica: 3
  requires:
    nodeClaim:
      nodeSelector:
        example.com/disk: nvme
    resourceRequest:
      cpu: "2"
      memory: 8Gi
