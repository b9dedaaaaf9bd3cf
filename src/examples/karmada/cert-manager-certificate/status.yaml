clusterName: member1
applied: true
health: Healthy
status:
  notAfter: "2026-05-31T09:00:00Z"
  renewalTime: "2026-05-01T09:00:00Z"
---
clusterName: member2
applied: true
health: Healthy
status:
  notAfter: "2026-04-18T14:30:00Z"
  renewalTime: "2026-03-19T14:30:00Z"
