# Knative's Service: each member cluster scales it and names its revisions.
apiVersion: config.karmada.io/v1alpha1
kind: ResourceInterpreterCustomization
metadata:
  name: knative-service
spec:
  target:
    apiVersion: serving.knative.dev/v1
    kind: Service
  customizations:
    retention:
      luaScript: |
        -- A traffic split names revisions, which differ between clusters.
        -- Unless the template sets one, leave it to each cluster.
        function Retain(desired, observed)
          if desired.spec.traffic == nil and observed.spec.traffic ~= nil then
            desired.spec.traffic = observed.spec.traffic
          end
          return desired
        end
    statusReflection:
      luaScript: |
        function ReflectStatus(obj)
          local status = obj.status or {}
          -- Karmada notes on each copy which generation of the template it was made from.
          local annotations = obj.metadata.annotations or {}
          local templateGeneration = annotations["resourcetemplate.karmada.io/generation"]
          return {
            url = status.url,
            generation = obj.metadata.generation,
            observedGeneration = status.observedGeneration,
            resourceTemplateGeneration = tonumber(templateGeneration or ""),
          }
        end
    statusAggregation:
      luaScript: |
        -- Each member counts generations for itself, so compare the template's through the annotation.
        local function caughtUp(status, generation)
          return status.resourceTemplateGeneration == generation
            and status.observedGeneration ~= nil
            and status.observedGeneration == status.generation
        end

        local function readyCondition(items)
          local waiting = {}
          for _, item in ipairs(items) do
            if item.health ~= "Healthy" then
              table.insert(waiting, item.clusterName)
            end
          end
          if #items == 0 then
            return { type = "Ready", status = "Unknown", reason = "NotPropagated" }
          elseif #waiting > 0 then
            local message = "Waiting for " .. table.concat(waiting, ", ")
            return { type = "Ready", status = "False", reason = "ClustersNotReady", message = message }
          end
          return { type = "Ready", status = "True", reason = "AllClustersReady" }
        end

        function AggregateStatus(obj, items)
          items = items or {}
          local url, current = nil, true
          for _, item in ipairs(items) do
            local status = item.status or {}
            url = url or status.url
            current = current and caughtUp(status, obj.metadata.generation)
          end
          local previous = obj.status or {}
          obj.status = {
            url = url,
            observedGeneration = current and obj.metadata.generation or previous.observedGeneration,
            conditions = { readyCondition(items) },
          }
          return obj
        end
    healthInterpretation:
      luaScript: |
        function InterpretHealth(obj)
          local status = obj.status or {}
          if status.observedGeneration ~= obj.metadata.generation then
            return false
          end
          for _, condition in ipairs(status.conditions or {}) do
            if condition.type == "Ready" then
              return condition.status == "True"
            end
          end
          return false
        end
    dependencyInterpretation:
      luaScript: |
        local kube = require("kube")

        -- A revision's template is a pod template with a few more fields, such as timeoutSeconds.
        function GetDependencies(obj)
          local revision = obj.spec.template and obj.spec.template.spec or {}
          local pod = {
            containers = revision.containers,
            initContainers = revision.initContainers,
            volumes = revision.volumes,
            imagePullSecrets = revision.imagePullSecrets,
            serviceAccountName = revision.serviceAccountName,
          }
          return kube.getPodDependencies({ spec = pod }, obj.metadata.namespace) or {}
        end
