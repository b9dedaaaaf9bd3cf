apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: routers.net.example.io
spec:
  group: net.example.io
  scope: Namespaced
  names: {kind: Router, plural: routers}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              routes:
                type: array
                maxItems: 100
                x-kubernetes-validations:
                # The server prices this for the longest hosts it allows.
                - rule: self.all(a, self.exists_one(b, a.host == b.host))
                  message: each host may have only one route
                items:
                  type: object
                  required: [host, port]
                  properties:
                    host:
                      type: string
                    port:
                      type: integer
                      x-kubernetes-validations:
                      - rule: self > 0 && self < 65536
                        message: not a port number
