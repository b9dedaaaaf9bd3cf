apiVersion: config.karmada.io/v1alpha1
kind: ResourceInterpreterCustomization
metadata:
  name: deployment-hpa
spec:
  target:
    apiVersion: apps/v1
    kind: Deployment
  customizations:
    retention:
      luaScript: |
        -- This replaces Karmada's own Retain for every Deployment, so it must
        -- go on honouring Karmada's label. If you can put that label on your
        -- templates, you need no script at all.
        local LABEL = "resourcetemplate.karmada.io/retain-replicas"

        function Retain(desired, observed)
          local labels = desired.metadata.labels or {}
          local annotations = desired.metadata.annotations or {}
          -- Our charts name their HPA here. Scaling the template to 0 still wins.
          local autoscaled = annotations["example.io/hpa"] ~= nil and desired.spec.replicas ~= 0
          if (labels[LABEL] == "true" or autoscaled) and observed.spec.replicas ~= nil then
            desired.spec.replicas = observed.spec.replicas
          end
          return desired
        end
