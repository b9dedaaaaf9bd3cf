apiVersion: config.karmada.io/v1alpha1
kind: ResourceInterpreterCustomization
metadata:
  name: widget
spec:
  target:
    apiVersion: example.io/v1
    kind: Widget
  customizations:
    replicaResource:
      luaScript: |
        local kube = require("kube")

        function GetReplicas(obj)
          return obj.spec.replicas or 1, kube.accuratePodRequirements(obj.spec.template or {})
        end
    replicaRevision:
      luaScript: |
        function ReviseReplica(obj, count)
          obj.spec.replicas = count
          return obj
        end
    statusAggregation:
      luaScript: |
        function AggregateStatus(obj, items)
          local ready = 0
          -- There may be no items, and an item may have no status yet.
          for _, item in ipairs(items or {}) do
            local status = item.status or {}
            ready = ready + (status.readyReplicas or 0)
          end
          obj.status = { readyReplicas = ready }
          return obj
        end
    healthInterpretation:
      luaScript: |
        -- Karmada calls this whenever the Widget changes in a member cluster.
        -- Edit the script or the object: the result follows.
        function InterpretHealth(obj)
          local status = obj.status or {}
          if status.observedGeneration ~= obj.metadata.generation then
            return false -- the controller has not seen this spec yet
          end
          return (status.readyReplicas or 0) >= (obj.spec.replicas or 1)
        end
    dependencyInterpretation:
      luaScript: |
        local kube = require("kube")

        function GetDependencies(obj)
          return kube.getPodDependencies(obj.spec.template or {}, obj.metadata.namespace) or {}
        end
