clusterName: member1
applied: true
health: Healthy
status:
  lastActiveTime: "2026-03-02T09:00:00Z"
  conditions:
    - type: Ready
      status: "True"
    - type: Active
      status: "True"
    - type: Fallback
      status: "False"
---
clusterName: member2
applied: true
health: Healthy
status:
  lastActiveTime: "2026-03-01T22:15:00Z"
  conditions:
    - type: Ready
      status: "True"
    - type: Active
      status: "False"
    - type: Fallback
      status: "False"
