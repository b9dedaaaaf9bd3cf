name: healthy while idle
operation: InterpretHealth
observedObj:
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
        status: "True"
      - type: Active
        status: "False"
      - type: Fallback
        status: "False"
output:
  healthy: true
---
name: unhealthy in fallback
operation: InterpretHealth
observedObj:
  apiVersion: keda.sh/v1alpha1
  kind: ScaledObject
  metadata:
    name: order-worker
    namespace: shop
    generation: 1
  status:
    conditions:
      - type: Ready
        status: "True"
      - type: Fallback
        status: "True"
output:
  healthy: false
---
name: unhealthy without a status
operation: InterpretHealth
observedObj:
  apiVersion: keda.sh/v1alpha1
  kind: ScaledObject
  metadata:
    name: order-worker
    namespace: shop
    generation: 1
output:
  healthy: false
