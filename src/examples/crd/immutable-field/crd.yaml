apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: volumes.storage.example.io
spec:
  group: storage.example.io
  scope: Namespaced
  names: {kind: Volume, plural: volumes}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        required: [spec]
        properties:
          spec:
            type: object
            required: [sizeGiB]
            x-kubernetes-validations:
            # A field's own rules do not run when it is added or removed.
            - rule: has(self.class) == has(oldSelf.class)
              message: class cannot be added or removed
              fieldPath: .class
            properties:
              class:
                type: string
                maxLength: 63
                x-kubernetes-validations:
                - rule: self == oldSelf
                  message: class is immutable
              sizeGiB:
                type: integer
                minimum: 1
                x-kubernetes-validations:
                - rule: self >= oldSelf
                  message: a volume can only grow
