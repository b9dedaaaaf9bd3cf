apiVersion: net.example.io/v1
kind: Router
metadata:
  name: edge
  namespace: web
spec:
  routes:
  - host: shop.example.com
    port: 8080
  - host: api.example.com
    port: 9090
