# Kueue's ClusterQueue: one queue defined for the fleet, sized by each member cluster.
# It is cluster-scoped, so Karmada follows no dependencies: its flavors need a policy of their own.
apiVersion: config.karmada.io/v1alpha1
kind: ResourceInterpreterCustomization
metadata:
  name: kueue-clusterqueue
spec:
  target:
    apiVersion: kueue.x-k8s.io/v1beta2
    kind: ClusterQueue
  customizations:
    retention:
      luaScript: |
        local function eachQuota(queue, visit)
          for _, group in ipairs(queue.spec.resourceGroups or {}) do
            for _, flavor in ipairs(group.flavors) do
              for _, resource in ipairs(flavor.resources) do
                visit(flavor.name .. "/" .. resource.name, resource)
              end
            end
          end
        end

        -- The template gives a quota its first value. After that, each cluster sizes its own.
        function Retain(desired, observed)
          local quotas = {}
          eachQuota(observed, function(key, resource)
            quotas[key] = resource.nominalQuota
          end)
          eachQuota(desired, function(key, resource)
            resource.nominalQuota = quotas[key] or resource.nominalQuota
          end)
          return desired
        end
    statusReflection:
      luaScript: |
        function ReflectStatus(obj)
          local status = obj.status or {}
          return {
            pendingWorkloads = status.pendingWorkloads,
            reservingWorkloads = status.reservingWorkloads,
            admittedWorkloads = status.admittedWorkloads,
            flavorsUsage = status.flavorsUsage,
          }
        end
    statusAggregation:
      luaScript: |
        local kube = require("kube")

        -- Finds the entry with this name in a list, adding it if it is not there.
        local function entry(list, name)
          for _, candidate in ipairs(list) do
            if candidate.name == name then
              return candidate
            end
          end
          table.insert(list, { name = name })
          return list[#list]
        end

        local function addUsage(totals, usage)
          for _, flavor in ipairs(usage) do
            local total = entry(totals, flavor.name)
            total.resources = total.resources or {}
            for _, resource in ipairs(flavor.resources or {}) do
              local sum = entry(total.resources, resource.name)
              -- A quantity may be a number in YAML, and kube takes only strings.
              sum.total = kube.resourceAdd(sum.total, tostring(resource.total or 0))
            end
          end
        end

        function AggregateStatus(obj, items)
          local pending, reserving, admitted, usage = 0, 0, 0, {}
          for _, item in ipairs(items or {}) do
            local status = item.status or {}
            pending = pending + (status.pendingWorkloads or 0)
            reserving = reserving + (status.reservingWorkloads or 0)
            admitted = admitted + (status.admittedWorkloads or 0)
            addUsage(usage, status.flavorsUsage or {})
          end
          obj.status = {
            pendingWorkloads = pending,
            reservingWorkloads = reserving,
            admittedWorkloads = admitted,
            flavorsUsage = usage,
          }
          return obj
        end
    healthInterpretation:
      luaScript: |
        function InterpretHealth(obj)
          local status = obj.status or {}
          for _, condition in ipairs(status.conditions or {}) do
            if condition.type == "Active" then
              return condition.status == "True" and condition.observedGeneration == obj.metadata.generation
            end
          end
          return false
        end
