# A compact ClusterQueue, in the manner of Kueue's.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: clusterqueues.queue.example.io
spec:
  group: queue.example.io
  scope: Cluster
  names: {kind: ClusterQueue, plural: clusterqueues}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            x-kubernetes-validations:
            - message: a borrowing limit needs a cohort to borrow from
              rule: >-
                has(self.cohort) || self.resourceGroups.all(g,
                g.flavors.all(f, f.resources.all(r,
                !has(r.borrowingLimit))))
            required: [resourceGroups]
            properties:
              cohort:
                type: string
                maxLength: 63
                pattern: '^[a-z0-9]([-a-z0-9]*[a-z0-9])?$'
              preemption:
                type: object
                # The empty default lets the two defaults below apply.
                default: {}
                x-kubernetes-validations:
                - message: preempting to borrow needs reclaimWithinCohort
                  # Rules also see the default as written, hence the `?`.
                  rule: >-
                    self.?borrowWithinCohort.orValue('Never') == 'Never'
                    || self.reclaimWithinCohort != 'Never'
                properties:
                  reclaimWithinCohort:
                    type: string
                    enum: [Never, LowerPriority, Any]
                    default: Never
                  borrowWithinCohort:
                    type: string
                    enum: [Never, LowerPriority]
                    default: Never
              resourceGroups:
                type: array
                maxItems: 16
                items:
                  type: object
                  x-kubernetes-validations:
                  - message: every flavor must list the covered resources
                    rule: >-
                      self.flavors.all(f,
                      f.resources.size() == self.coveredResources.size()
                      && f.resources.all(r, r.name in self.coveredResources))
                  required: [coveredResources, flavors]
                  properties:
                    coveredResources:
                      type: array
                      maxItems: 64
                      x-kubernetes-list-type: set
                      items: {type: string, maxLength: 63}
                    flavors:
                      type: array
                      minItems: 1
                      maxItems: 64
                      x-kubernetes-list-type: map
                      x-kubernetes-list-map-keys: [name]
                      items:
                        type: object
                        required: [name, resources]
                        properties:
                          name:
                            type: string
                            maxLength: 63
                            pattern: '^[a-z0-9]([-a-z0-9]*[a-z0-9])?$'
                          resources:
                            type: array
                            maxItems: 64
                            x-kubernetes-list-type: map
                            x-kubernetes-list-map-keys: [name]
                            items:
                              type: object
                              required: [name, nominalQuota]
                              properties:
                                name: {type: string, maxLength: 63}
                                nominalQuota: &quantity
                                  x-kubernetes-int-or-string: true
                                  pattern: '^[0-9]+(\.[0-9]+)?(m|k|[MGT]|[KMGT]i)?$'
                                borrowingLimit: *quantity
