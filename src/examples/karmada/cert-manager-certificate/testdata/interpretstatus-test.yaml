name: reports when it expires and renews
operation: InterpretStatus
observedObj:
  apiVersion: cert-manager.io/v1
  kind: Certificate
  metadata:
    name: storefront
    namespace: shop
    generation: 1
  status:
    notBefore: "2026-03-02T09:00:00Z"
    notAfter: "2026-05-31T09:00:00Z"
    renewalTime: "2026-05-01T09:00:00Z"
    revision: 1
    conditions:
      - type: Ready
        status: "True"
        reason: Ready
        observedGeneration: 1
        lastTransitionTime: "2026-03-02T09:00:00Z"
output:
  status:
    notAfter: "2026-05-31T09:00:00Z"
    renewalTime: "2026-05-01T09:00:00Z"
