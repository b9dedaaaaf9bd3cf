name: brings the issuer and the keystore password along
operation: InterpretDependency
desiredObj:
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
output:
  dependencies:
    - apiVersion: cert-manager.io/v1
      kind: Issuer
      namespace: shop
      name: internal-ca
    - apiVersion: v1
      kind: Secret
      namespace: shop
      name: keystore-password
---
name: a ClusterIssuer has no namespace
operation: InterpretDependency
desiredObj:
  apiVersion: cert-manager.io/v1
  kind: Certificate
  metadata:
    name: storefront
    namespace: shop
    generation: 1
  spec:
    secretName: storefront-tls
    issuerRef:
      kind: ClusterIssuer
      name: acme
output:
  dependencies:
    - apiVersion: cert-manager.io/v1
      kind: ClusterIssuer
      name: acme
