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
status:
  pendingWorkloads: 2
  reservingWorkloads: 3
  admittedWorkloads: 3
  flavorsUsage:
    - name: on-demand
      resources:
        - name: cpu
          total: 7500m
        - name: memory
          total: 24Gi
  conditions:
    - type: Active
      status: "True"
      reason: Ready
      message: Can admit new workloads
      observedGeneration: 2
      lastTransitionTime: "2026-03-02T09:00:00Z"
