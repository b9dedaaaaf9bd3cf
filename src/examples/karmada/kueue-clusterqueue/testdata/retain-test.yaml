name: keeps the member's own quota, and the empty namespaceSelector
operation: Retain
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
observedObj:
  apiVersion: kueue.x-k8s.io/v1beta2
  kind: ClusterQueue
  metadata:
    name: research
    generation: 2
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
                nominalQuota: 48
              - name: memory
                nominalQuota: 64Gi
    admissionChecksStrategy:
      admissionChecks:
        - name: provisioning
output:
  retained:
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
                  nominalQuota: 48
                - name: memory
                  nominalQuota: 64Gi
      admissionChecksStrategy:
        admissionChecks:
          - name: provisioning
