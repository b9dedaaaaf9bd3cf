# Three clusters for a training job. Free GPUs count double,
# and cost counts against. Try other weights in the table.
apiVersion: cluster.open-cluster-management.io/v1beta1
kind: Placement
metadata:
  name: training
  namespace: ml
spec:
  numberOfClusters: 3
  predicates:
    - requiredClusterSelector:
        labelSelector:
          matchLabels:
            accelerator: gpu
  prioritizerPolicy:
    mode: Exact
    configurations:
      - scoreCoordinate:
          type: AddOn
          addOn:
            resourceName: capacity
            scoreName: freeGpus
        weight: 2
      - scoreCoordinate:
          type: AddOn
          addOn:
            resourceName: capacity
            scoreName: cost
        weight: -1 # cheaper is better
---
apiVersion: cluster.open-cluster-management.io/v1
kind: ManagedCluster
metadata:
  name: frankfurt
  labels:
    cluster.open-cluster-management.io/clusterset: production
    accelerator: gpu
spec:
  hubAcceptsClient: true
---
apiVersion: cluster.open-cluster-management.io/v1alpha1
kind: AddOnPlacementScore
metadata:
  name: capacity
  namespace: frankfurt
status:
  scores:
    - name: freeGpus
      value: 80
    - name: cost
      value: 65
---
apiVersion: cluster.open-cluster-management.io/v1
kind: ManagedCluster
metadata:
  name: oregon
  labels:
    cluster.open-cluster-management.io/clusterset: production
    accelerator: gpu
spec:
  hubAcceptsClient: true
---
apiVersion: cluster.open-cluster-management.io/v1alpha1
kind: AddOnPlacementScore
metadata:
  name: capacity
  namespace: oregon
status:
  scores:
    - name: freeGpus
      value: 55
    - name: cost
      value: -30
---
apiVersion: cluster.open-cluster-management.io/v1
kind: ManagedCluster
metadata:
  name: singapore
  labels:
    cluster.open-cluster-management.io/clusterset: production
    accelerator: gpu
spec:
  hubAcceptsClient: true
---
apiVersion: cluster.open-cluster-management.io/v1alpha1
kind: AddOnPlacementScore
metadata:
  name: capacity
  namespace: singapore
status:
  scores:
    - name: freeGpus
      value: 35
    - name: cost
      value: 20
---
apiVersion: cluster.open-cluster-management.io/v1
kind: ManagedCluster
metadata:
  name: sao-paulo
  labels:
    cluster.open-cluster-management.io/clusterset: production
    accelerator: gpu
spec:
  hubAcceptsClient: true
---
apiVersion: cluster.open-cluster-management.io/v1alpha1
kind: AddOnPlacementScore
metadata:
  name: capacity
  namespace: sao-paulo
status:
  scores:
    - name: freeGpus
      value: 0
    - name: cost
      value: -40
---
apiVersion: cluster.open-cluster-management.io/v1
kind: ManagedCluster
metadata:
  name: virginia
  labels:
    cluster.open-cluster-management.io/clusterset: production
    accelerator: gpu
spec:
  hubAcceptsClient: true
---
apiVersion: cluster.open-cluster-management.io/v1alpha1
kind: AddOnPlacementScore
metadata:
  name: capacity
  namespace: virginia
status:
  scores:
    - name: freeGpus
      value: -45
    - name: cost
      value: 10
---
apiVersion: cluster.open-cluster-management.io/v1
kind: ManagedCluster
metadata:
  name: mumbai
  labels:
    cluster.open-cluster-management.io/clusterset: production
    accelerator: gpu
spec:
  hubAcceptsClient: true
---
apiVersion: cluster.open-cluster-management.io/v1alpha1
kind: AddOnPlacementScore
metadata:
  name: capacity
  namespace: mumbai
status:
  scores:
    - name: freeGPUs
      value: 70
    - name: cost
      value: -15
---
apiVersion: cluster.open-cluster-management.io/v1
kind: ManagedCluster
metadata:
  name: dublin
  labels:
    cluster.open-cluster-management.io/clusterset: production
    accelerator: none
spec:
  hubAcceptsClient: true
---
apiVersion: cluster.open-cluster-management.io/v1
kind: ManagedCluster
metadata:
  name: tokyo
  labels:
    cluster.open-cluster-management.io/clusterset: production
    accelerator: gpu
spec:
  hubAcceptsClient: true
  taints:
    - key: maintenance
      effect: NoSelect
      timeAdded: "2026-03-10T08:00:00Z"
---
apiVersion: cluster.open-cluster-management.io/v1
kind: ManagedCluster
metadata:
  name: lab
  labels:
    cluster.open-cluster-management.io/clusterset: staging
    accelerator: gpu
spec:
  hubAcceptsClient: true
---
apiVersion: cluster.open-cluster-management.io/v1beta2
kind: ManagedClusterSet
metadata:
  name: production
---
apiVersion: cluster.open-cluster-management.io/v1beta2
kind: ManagedClusterSetBinding
metadata:
  name: production
  namespace: ml
spec:
  clusterSet: production
