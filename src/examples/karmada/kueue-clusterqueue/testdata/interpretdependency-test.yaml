name: brings flavors and admission checks along
operation: InterpretDependency
desiredObj:
  apiVersion: kueue.x-k8s.io/v1beta2
  kind: ClusterQueue
  metadata:
    name: research
    generation: 1
  spec:
    namespaceSelector: {}
    resourceGroups:
      - coveredResources:
          - cpu
          - memory
        flavors:
          - name: on-demand
            resources:
              - name: cpu
                nominalQuota: 16
              - name: memory
                nominalQuota: 64Gi
    admissionChecksStrategy:
      admissionChecks:
        - name: provisioning
output:
  dependencies:
    - apiVersion: kueue.x-k8s.io/v1beta2
      kind: AdmissionCheck
      name: provisioning
    - apiVersion: kueue.x-k8s.io/v1beta2
      kind: ResourceFlavor
      name: on-demand
