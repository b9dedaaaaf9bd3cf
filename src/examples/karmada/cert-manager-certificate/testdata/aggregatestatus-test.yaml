name: shows the first certificate to expire
operation: AggregateStatus
desiredObj:
  apiVersion: cert-manager.io/v1
  kind: Certificate
  metadata:
    name: storefront
    namespace: shop
    generation: 1
statusItems:
  - clusterName: member1
    applied: true
    health: Healthy
    status:
      notAfter: "2026-05-31T09:00:00Z"
      renewalTime: "2026-05-01T09:00:00Z"
  - clusterName: member2
    applied: true
    health: Healthy
    status:
      notAfter: "2026-04-18T14:30:00Z"
      renewalTime: "2026-03-19T14:30:00Z"
output:
  aggregatedStatus:
    apiVersion: cert-manager.io/v1
    kind: Certificate
    metadata:
      name: storefront
      namespace: shop
      generation: 1
    status:
      notAfter: "2026-04-18T14:30:00Z"
      renewalTime: "2026-03-19T14:30:00Z"
      conditions:
        - type: Ready
          status: "True"
          reason: AllClustersReady
---
name: names the cluster that has none yet
operation: AggregateStatus
desiredObj:
  apiVersion: cert-manager.io/v1
  kind: Certificate
  metadata:
    name: storefront
    namespace: shop
    generation: 1
statusItems:
  - clusterName: member1
    applied: true
    health: Healthy
    status:
      notAfter: "2026-05-31T09:00:00Z"
      renewalTime: "2026-05-01T09:00:00Z"
  - clusterName: member3
    health: Unknown
output:
  aggregatedStatus:
    apiVersion: cert-manager.io/v1
    kind: Certificate
    metadata:
      name: storefront
      namespace: shop
      generation: 1
    status:
      notAfter: "2026-05-31T09:00:00Z"
      renewalTime: "2026-05-01T09:00:00Z"
      conditions:
        - type: Ready
          status: "False"
          reason: ClustersNotReady
          message: Waiting for member3
