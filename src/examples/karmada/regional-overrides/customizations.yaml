apiVersion: config.karmada.io/v1alpha1
kind: ResourceInterpreterCustomization
metadata:
  name: storefront
spec:
  target:
    apiVersion: example.io/v1
    kind: Storefront
  customizations:
    replicaResource:
      luaScript: |
        function GetReplicas(obj)
          return obj.spec.replicas or 1, nil
        end
    replicaRevision:
      luaScript: |
        -- The scheduler only assigns each cluster a count. This writes it.
        function ReviseReplica(obj, count)
          obj.spec.replicas = count
          return obj
        end
    statusAggregation:
      luaScript: |
        function AggregateStatus(obj, items)
          local ready = 0
          for _, item in ipairs(items or {}) do
            local status = item.status or {}
            ready = ready + (status.readyReplicas or 0)
          end
          obj.status = { readyReplicas = ready }
          return obj
        end
    healthInterpretation:
      luaScript: |
        function InterpretHealth(obj)
          local status = obj.status or {}
          if status.observedGeneration ~= obj.metadata.generation then
            return false
          end
          return (status.readyReplicas or 0) >= (obj.spec.replicas or 1)
        end
