name: reports counts and usage
operation: InterpretStatus
observedObj:
  apiVersion: kueue.x-k8s.io/v1beta2
  kind: ClusterQueue
  metadata:
    name: research
    generation: 2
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
output:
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
---
name: reports nothing for a new queue
operation: InterpretStatus
observedObj:
  apiVersion: kueue.x-k8s.io/v1beta2
  kind: ClusterQueue
  metadata:
    name: research
    generation: 1
output:
  status: {}
