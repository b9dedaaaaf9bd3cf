name: adds usage by flavor and resource
operation: AggregateStatus
desiredObj:
  apiVersion: kueue.x-k8s.io/v1beta2
  kind: ClusterQueue
  metadata:
    name: research
    generation: 1
statusItems:
  - clusterName: member1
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
  - clusterName: member2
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
  - clusterName: member3
    health: Unknown
output:
  aggregatedStatus:
    apiVersion: kueue.x-k8s.io/v1beta2
    kind: ClusterQueue
    metadata:
      name: research
      generation: 1
    status:
      pendingWorkloads: 2
      reservingWorkloads: 4
      admittedWorkloads: 4
      flavorsUsage:
        - name: on-demand
          resources:
            - name: cpu
              total: 9500m
            - name: memory
              total: 25088Mi
