# Click a cluster below for its manifest.
apiVersion: policy.karmada.io/v1alpha1
kind: PropagationPolicy
metadata: {name: web, namespace: shop}
spec:
  resourceSelectors:
    - {apiVersion: example.io/v1, kind: Storefront}
  placement:
    replicaScheduling:
      replicaSchedulingType: Divided
      weightPreference:
        # A cluster takes the largest weight that matches it.
        staticWeightList:
          - targetCluster: {clusterNames: [ohio]}
            weight: 2
          - targetCluster: {}
            weight: 1
---
apiVersion: policy.karmada.io/v1alpha1
kind: OverridePolicy
metadata: {name: europe, namespace: shop}
spec:
  resourceSelectors:
    - {apiVersion: example.io/v1, kind: Storefront}
  overrideRules:
    - targetCluster:
        fieldSelector:
          matchExpressions:
            - {key: region, operator: In, values: [eu]}
      overriders:
        imageOverrider:
          # Karmada finds the images of its built-in kinds only. Others need a path.
          - predicate: {path: /spec/image}
            component: Registry
            operator: replace
            value: eu.example.io
        plaintext:
          - {operator: replace, path: /spec/currency, value: EUR}
---
apiVersion: cluster.karmada.io/v1alpha1
kind: Cluster
metadata:
  name: ohio
spec:
  region: us
status:
  apiEnablements:
    - {groupVersion: example.io/v1, resources: [{kind: Storefront}]}
---
apiVersion: cluster.karmada.io/v1alpha1
kind: Cluster
metadata:
  name: paris
spec:
  region: eu
status:
  apiEnablements:
    - {groupVersion: example.io/v1, resources: [{kind: Storefront}]}
---
apiVersion: cluster.karmada.io/v1alpha1
kind: Cluster
metadata:
  name: staging
spec:
  region: eu
  taints:
    - {key: use, value: test, effect: NoSchedule}
status:
  apiEnablements:
    - {groupVersion: example.io/v1, resources: [{kind: Storefront}]}
