# oslo has far more headroom, yet the workload stays on bern.
# The default mode, Additive, adds Steady and Balance unasked.
# Set Steady's weight to 0 in the table, or raise the add-on's.
apiVersion: cluster.open-cluster-management.io/v1beta1
kind: Placement
metadata:
  name: checkout
  namespace: shop
spec:
  numberOfClusters: 1
  prioritizerPolicy:
    configurations:
      - scoreCoordinate:
          type: AddOn
          addOn:
            resourceName: usage
            scoreName: headroom
        weight: 1
---
apiVersion: cluster.open-cluster-management.io/v1beta1
kind: PlacementDecision
metadata:
  name: checkout-decision-1
  namespace: shop
  labels:
    cluster.open-cluster-management.io/placement: checkout
status:
  decisions:
    - clusterName: bern
      reason: ""
---
apiVersion: cluster.open-cluster-management.io/v1
kind: ManagedCluster
metadata:
  name: bern
spec:
  hubAcceptsClient: true
---
apiVersion: cluster.open-cluster-management.io/v1alpha1
kind: AddOnPlacementScore
metadata:
  name: usage
  namespace: bern
status:
  scores:
    - name: headroom
      value: 10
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
  scores:
    - name: headroom
      value: 85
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
  scores:
    - name: headroom
      value: 60
---
# Another Placement already uses lima, which Balance holds against it.
apiVersion: cluster.open-cluster-management.io/v1beta1
kind: PlacementDecision
metadata:
  name: search-decision-1
  namespace: shop
  labels:
    cluster.open-cluster-management.io/placement: search
status:
  decisions:
    - clusterName: lima
      reason: ""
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
