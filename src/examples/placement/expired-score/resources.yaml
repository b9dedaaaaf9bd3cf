# Every cluster is busy, so every score is negative. lima is the
# busiest, and its add-on has stopped reporting. Once its score
# expires it counts as 0, and 0 wins. Move the clock back.
apiVersion: cluster.open-cluster-management.io/v1beta1
kind: Placement
metadata:
  name: checkout
  namespace: shop
spec:
  numberOfClusters: 2
  tolerations:
    - key: cluster.open-cluster-management.io/unreachable
      operator: Exists
      tolerationSeconds: 1800
  prioritizerPolicy:
    mode: Exact
    configurations:
      - scoreCoordinate:
          type: AddOn
          addOn:
            resourceName: usage
            scoreName: headroom
        weight: 1
---
apiVersion: cluster.open-cluster-management.io/v1
kind: ManagedCluster
metadata:
  name: lima
spec:
  hubAcceptsClient: true
---
apiVersion: cluster.open-cluster-management.io/v1alpha1
kind: AddOnPlacementScore
metadata:
  name: usage
  namespace: lima
status:
  validUntil: "2026-03-10T12:00:00Z"
  scores:
    - name: headroom
      value: -95
---
apiVersion: cluster.open-cluster-management.io/v1
kind: ManagedCluster
metadata:
  name: bern
spec:
  hubAcceptsClient: true
  taints:
    - key: cluster.open-cluster-management.io/unreachable
      effect: NoSelect
      timeAdded: "2026-03-10T12:00:00Z"
---
apiVersion: cluster.open-cluster-management.io/v1alpha1
kind: AddOnPlacementScore
metadata:
  name: usage
  namespace: bern
status:
  validUntil: "2026-03-10T12:45:00Z"
  scores:
    - name: headroom
      value: -10
---
apiVersion: cluster.open-cluster-management.io/v1
kind: ManagedCluster
metadata:
  name: oslo
spec:
  hubAcceptsClient: true
---
apiVersion: cluster.open-cluster-management.io/v1alpha1
kind: AddOnPlacementScore
metadata:
  name: usage
  namespace: oslo
status:
  validUntil: "2026-03-10T13:00:00Z"
  scores:
    - name: headroom
      value: -25
---
apiVersion: cluster.open-cluster-management.io/v1
kind: ManagedCluster
metadata:
  name: pune
spec:
  hubAcceptsClient: true
---
apiVersion: cluster.open-cluster-management.io/v1alpha1
kind: AddOnPlacementScore
metadata:
  name: usage
  namespace: pune
status:
  validUntil: "2026-03-10T13:00:00Z"
  scores:
    - name: headroom
      value: -60
---
apiVersion: cluster.open-cluster-management.io/v1beta2
kind: ManagedClusterSet
metadata:
  name: global
spec:
  clusterSelector:
    selectorType: LabelSelector
    labelSelector: {}
---
apiVersion: cluster.open-cluster-management.io/v1beta2
kind: ManagedClusterSetBinding
metadata:
  name: global
  namespace: shop
spec:
  clusterSet: global
