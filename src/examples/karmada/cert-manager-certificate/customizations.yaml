# cert-manager's Certificate: each member cluster issues its own, and the template shows the first to expire.
apiVersion: config.karmada.io/v1alpha1
kind: ResourceInterpreterCustomization
metadata:
  name: cert-manager-certificate
spec:
  target:
    apiVersion: cert-manager.io/v1
    kind: Certificate
  customizations:
    statusReflection:
      luaScript: |
        function ReflectStatus(obj)
          local status = obj.status or {}
          return { notAfter = status.notAfter, renewalTime = status.renewalTime }
        end
    statusAggregation:
      luaScript: |
        -- Kubernetes writes times in UTC, so they compare as text.
        local function earliest(items, field)
          local first
          for _, item in ipairs(items) do
            local time = item.status and item.status[field]
            if time ~= nil and (first == nil or time < first) then
              first = time
            end
          end
          return first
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
          obj.status = {
            notAfter = earliest(items, "notAfter"),
            renewalTime = earliest(items, "renewalTime"),
            conditions = { readyCondition(items) },
          }
          return obj
        end
    healthInterpretation:
      luaScript: |
        function InterpretHealth(obj)
          local status = obj.status or {}
          for _, condition in ipairs(status.conditions or {}) do
            if condition.type == "Ready" then
              return condition.status == "True" and condition.observedGeneration == obj.metadata.generation
            end
          end
          return false
        end
    dependencyInterpretation:
      luaScript: |
        -- spec.secretName is not listed: cert-manager writes that Secret in each cluster.
        function GetDependencies(obj)
          local dependencies = {}
          local function add(apiVersion, kind, namespace, name)
            table.insert(dependencies, { apiVersion = apiVersion, kind = kind, namespace = namespace, name = name })
          end

          -- The reference to an external issuer does not say which version its API has.
          local issuer = obj.spec.issuerRef
          if (issuer.group or "cert-manager.io") == "cert-manager.io" then
            if issuer.kind == "ClusterIssuer" then
              add("cert-manager.io/v1", "ClusterIssuer", nil, issuer.name)
            else
              add("cert-manager.io/v1", "Issuer", obj.metadata.namespace, issuer.name)
            end
          end

          for _, keystore in pairs(obj.spec.keystores or {}) do
            if keystore.passwordSecretRef ~= nil then
              add("v1", "Secret", obj.metadata.namespace, keystore.passwordSecretRef.name)
            end
          end
          return dependencies
        end
