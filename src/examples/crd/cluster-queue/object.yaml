apiVersion: queue.example.io/v1
kind: ClusterQueue
metadata:
  name: team-a
spec:
  cohort: research  # Delete this line to break a rule.
  priority: high
  resourceGroups:
  - coveredResources: [cpu, memory]
    flavors:
    - name: on-demand
      resources:
      - name: cpu
        nominalQuota: 40
        borrowingLimit: 10
      - name: memory
        nominalQuota: 128Gi
