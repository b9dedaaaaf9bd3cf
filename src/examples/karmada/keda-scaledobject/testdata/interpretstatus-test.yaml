name: reports conditions and the last activity
operation: InterpretStatus
observedObj:
  apiVersion: keda.sh/v1alpha1
  kind: ScaledObject
  metadata:
    name: order-worker
    namespace: shop
    generation: 1
  status:
    hpaName: keda-hpa-order-worker
    scaleTargetKind: apps/v1.Deployment
    lastActiveTime: "2026-03-02T09:00:00Z"
    conditions:
      - type: Ready
        status: "True"
      - type: Active
        status: "True"
      - type: Fallback
        status: "False"
output:
  status:
    lastActiveTime: "2026-03-02T09:00:00Z"
    conditions:
      - type: Ready
        status: "True"
      - type: Active
        status: "True"
      - type: Fallback
        status: "False"
