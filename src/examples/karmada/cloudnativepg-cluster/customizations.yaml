# CloudNativePG's Cluster. Each member cluster runs a database of its own: Karmada does not replicate data.
apiVersion: config.karmada.io/v1alpha1
kind: ResourceInterpreterCustomization
metadata:
  name: cloudnativepg-cluster
spec:
  target:
    apiVersion: postgresql.cnpg.io/v1
    kind: Cluster
  customizations:
    retention:
      luaScript: |
        local kube = require("kube")

        local function bytes(storage)
          return kube.getResourceQuantity(storage and storage.size)
        end

        -- A volume cannot shrink, so keep the size of one that was enlarged in the member cluster.
        function Retain(desired, observed)
          for _, volume in ipairs({ "storage", "walStorage" }) do
            local wanted, live = desired.spec[volume], observed.spec[volume]
            if wanted ~= nil and bytes(live) > bytes(wanted) then
              wanted.size = live.size
            end
          end
          return desired
        end
    replicaResource:
      luaScript: |
        local kube = require("kube")

        -- A Cluster has no pod template, so describe its pod to kube.
        function GetReplicas(obj)
          local placement = obj.spec.affinity or {}
          local pod = {
            containers = { { name = "postgres", resources = obj.spec.resources } },
            nodeSelector = placement.nodeSelector,
            tolerations = placement.tolerations,
            affinity = { nodeAffinity = placement.nodeAffinity },
          }
          return obj.spec.instances or 1, kube.accuratePodRequirements({ spec = pod })
        end
    replicaRevision:
      luaScript: |
        function ReviseReplica(obj, count)
          obj.spec.instances = count
          return obj
        end
    statusReflection:
      luaScript: |
        function ReflectStatus(obj)
          local status = obj.status or {}
          return { phase = status.phase, instances = status.instances, readyInstances = status.readyInstances }
        end
    statusAggregation:
      luaScript: |
        local HEALTHY = "Cluster in healthy state"

        -- The phase is that of the first cluster that is not healthy.
        function AggregateStatus(obj, items)
          local total = { instances = 0, readyInstances = 0 }
          for _, item in ipairs(items or {}) do
            local status = item.status or {}
            total.instances = total.instances + (status.instances or 0)
            total.readyInstances = total.readyInstances + (status.readyInstances or 0)
            if total.phase == nil or total.phase == HEALTHY then
              total.phase = status.phase or "Waiting for the instances to become active"
              total.phaseReason = total.phase ~= HEALTHY and "In " .. item.clusterName or nil
            end
          end
          obj.status = total
          return obj
        end
    healthInterpretation:
      luaScript: |
        function InterpretHealth(obj)
          local status = obj.status or {}
          return status.phase == "Cluster in healthy state"
            and (status.readyInstances or 0) >= (obj.spec.instances or 1)
        end
    dependencyInterpretation:
      luaScript: |
        function GetDependencies(obj)
          local dependencies = {}
          local function add(kind, reference)
            if reference ~= nil then
              local namespace = obj.metadata.namespace
              table.insert(dependencies, { apiVersion = "v1", kind = kind, namespace = namespace, name = reference.name })
            end
          end

          local spec = obj.spec
          add("Secret", spec.superuserSecret)
          -- Whichever of initdb, recovery and pg_basebackup is set.
          for _, method in pairs(spec.bootstrap or {}) do
            add("Secret", method.secret)
          end
          for _, secret in ipairs(spec.imagePullSecrets or {}) do
            add("Secret", secret)
          end
          for _, role in ipairs(spec.managed and spec.managed.roles or {}) do
            add("Secret", role.passwordSecret)
          end
          for _, queries in ipairs(spec.monitoring and spec.monitoring.customQueriesConfigMap or {}) do
            add("ConfigMap", queries)
          end
          return dependencies
        end
