name: active when any cluster is
operation: AggregateStatus
desiredObj:
  apiVersion: keda.sh/v1alpha1
  kind: ScaledObject
  metadata:
    name: order-worker
    namespace: shop
    generation: 1
statusItems:
  - clusterName: member1
    applied: true
    health: Healthy
    status:
      lastActiveTime: "2026-03-02T09:00:00Z"
      conditions:
        - type: Ready
          status: "True"
        - type: Active
          status: "True"
        - type: Fallback
          status: "False"
  - clusterName: member2
    applied: true
    health: Healthy
    status:
      lastActiveTime: "2026-03-01T22:15:00Z"
      conditions:
        - type: Ready
          status: "True"
        - type: Active
          status: "False"
        - type: Fallback
          status: "False"
output:
  aggregatedStatus:
    apiVersion: keda.sh/v1alpha1
    kind: ScaledObject
    metadata:
      name: order-worker
      namespace: shop
      generation: 1
    status:
      lastActiveTime: "2026-03-02T09:00:00Z"
      conditions:
        - type: Ready
          status: "True"
        - type: Active
          status: "True"
---
name: not ready until every cluster has reported
operation: AggregateStatus
desiredObj:
  apiVersion: keda.sh/v1alpha1
  kind: ScaledObject
  metadata:
    name: order-worker
    namespace: shop
    generation: 1
statusItems:
  - clusterName: member2
    applied: true
    health: Healthy
    status:
      lastActiveTime: "2026-03-01T22:15:00Z"
      conditions:
        - type: Ready
          status: "True"
        - type: Active
          status: "False"
        - type: Fallback
          status: "False"
  - clusterName: member3
    health: Unknown
output:
  aggregatedStatus:
    apiVersion: keda.sh/v1alpha1
    kind: ScaledObject
    metadata:
      name: order-worker
      namespace: shop
      generation: 1
    status:
      lastActiveTime: "2026-03-01T22:15:00Z"
      conditions:
        - type: Ready
          status: "False"
        - type: Active
          status: "False"
