apiVersion: queue.example.io/v1
kind: ClusterQueue
metadata:
  name: team-a
spec:
  cohort: research  # Try deleting this.
  priority: high
  resourceGroups:
  - coveredResources: [nvidia.com/gpu]
    flavors:
    - name: on-demand
      resources:
      - name: nvidia.com/gpu
        nominalQuota: 40
        borrowingLimit: 10
