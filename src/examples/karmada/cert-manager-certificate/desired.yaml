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
