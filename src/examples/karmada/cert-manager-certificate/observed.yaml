apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: storefront
  namespace: shop
  generation: 1
spec:
  secretName: storefront-tls
  dnsNames:
    - shop.example.com
  issuerRef:
    kind: Issuer
    name: internal-ca
  keystores:
    pkcs12:
      create: true
      passwordSecretRef:
        name: keystore-password
        key: password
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
