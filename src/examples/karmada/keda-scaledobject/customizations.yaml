# KEDA's ScaledObject: each member cluster scales its own copy of the workload.
apiVersion: config.karmada.io/v1alpha1
kind: ResourceInterpreterCustomization
metadata:
  name: keda-scaledobject
spec:
  target:
    apiVersion: keda.sh/v1alpha1
    kind: ScaledObject
  customizations:
    statusReflection:
      luaScript: |
        function ReflectStatus(obj)
          local status = obj.status or {}
          return { conditions = status.conditions, lastActiveTime = status.lastActiveTime }
        end
    statusAggregation:
      luaScript: |
        local function isTrue(status, conditionType)
          for _, condition in ipairs(status.conditions or {}) do
            if condition.type == conditionType then
              return condition.status == "True"
            end
          end
          return false
        end

        -- Ready if it is ready everywhere; active if it is active anywhere.
        function AggregateStatus(obj, items)
          items = items or {}
          local ready, active, lastActive = #items > 0, false, nil
          for _, item in ipairs(items) do
            local status = item.status or {}
            ready = ready and isTrue(status, "Ready")
            active = active or isTrue(status, "Active")
            -- Kubernetes writes times in UTC, so they compare as text.
            if status.lastActiveTime and status.lastActiveTime > (lastActive or "") then
              lastActive = status.lastActiveTime
            end
          end
          obj.status = {
            lastActiveTime = lastActive,
            conditions = {
              { type = "Ready", status = ready and "True" or "False" },
              { type = "Active", status = active and "True" or "False" },
            },
          }
          return obj
        end
    healthInterpretation:
      luaScript: |
        local function isTrue(status, conditionType)
          for _, condition in ipairs(status.conditions or {}) do
            if condition.type == conditionType then
              return condition.status == "True"
            end
          end
          return false
        end

        -- An idle workload is healthy. One in fallback has lost its metrics.
        function InterpretHealth(obj)
          local status = obj.status or {}
          return isTrue(status, "Ready") and not isTrue(status, "Fallback")
        end
    dependencyInterpretation:
      luaScript: |
        function GetDependencies(obj)
          local dependencies = {}
          for _, trigger in ipairs(obj.spec.triggers) do
            local reference = trigger.authenticationRef
            if reference ~= nil then
              local kind = reference.kind or "TriggerAuthentication"
              local dependency = { apiVersion = "keda.sh/v1alpha1", kind = kind, name = reference.name }
              if kind ~= "ClusterTriggerAuthentication" then
                dependency.namespace = obj.metadata.namespace
              end
              table.insert(dependencies, dependency)
            end
          end
          return dependencies
        end
