clusterName: member1
applied: true
health: Healthy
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
clusterName: member2
applied: true
health: Healthy
status:
  pendingWorkloads: 0
  reservingWorkloads: 1
  admittedWorkloads: 1
  flavorsUsage:
    - name: on-demand
      resources:
        - name: cpu
          total: "2"
        - name: memory
          total: 512Mi
