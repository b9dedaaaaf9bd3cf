# LeaderWorkerSet: each replica is a group of one leader pod and its workers.
apiVersion: config.karmada.io/v1alpha1
kind: ResourceInterpreterCustomization
metadata:
  name: leaderworkerset
spec:
  target:
    apiVersion: leaderworkerset.x-k8s.io/v1
    kind: LeaderWorkerSet
  customizations:
    replicaResource:
      luaScript: |
        local kube = require("kube")

        -- Karmada looks for one node to hold each replica, but a group spans nodes.
        -- So this gives one worker's needs; GetComponents describes the whole group.
        function GetReplicas(obj)
          local worker = obj.spec.leaderWorkerTemplate.workerTemplate
          return obj.spec.replicas or 1, kube.accuratePodRequirements(worker)
        end
    componentResource:
      luaScript: |
        local kube = require("kube")

        local function component(name, replicas, template)
          return { name = name, replicas = replicas, replicaRequirements = kube.accuratePodRequirements(template) }
        end

        function GetComponents(obj)
          local groups, group = obj.spec.replicas or 1, obj.spec.leaderWorkerTemplate
          -- The size counts the leader, which runs the workers' template unless it has its own.
          local workers = (group.size or 1) - 1
          local components = { component("leader", groups, group.leaderTemplate or group.workerTemplate) }
          if workers > 0 then
            table.insert(components, component("worker", groups * workers, group.workerTemplate))
          end
          return components
        end
    replicaRevision:
      luaScript: |
        function ReviseReplica(obj, count)
          -- Components are not divided: when Karmada uses them, every cluster is assigned 0.
          if count > 0 then
            obj.spec.replicas = count
          end
          return obj
        end
    statusReflection:
      luaScript: |
        function ReflectStatus(obj)
          local status = obj.status or {}
          -- Karmada notes on each copy which generation of the template it was made from.
          local annotations = obj.metadata.annotations or {}
          local templateGeneration = annotations["resourcetemplate.karmada.io/generation"]
          return {
            replicas = status.replicas,
            readyReplicas = status.readyReplicas,
            updatedReplicas = status.updatedReplicas,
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

        function AggregateStatus(obj, items)
          local replicas, ready, updated, current = 0, 0, 0, true
          for _, item in ipairs(items or {}) do
            local status = item.status or {}
            replicas = replicas + (status.replicas or 0)
            ready = ready + (status.readyReplicas or 0)
            updated = updated + (status.updatedReplicas or 0)
            current = current and caughtUp(status, obj.metadata.generation)
          end
          local previous = obj.status or {}
          obj.status = {
            replicas = replicas,
            readyReplicas = ready,
            updatedReplicas = updated,
            observedGeneration = current and obj.metadata.generation or previous.observedGeneration,
          }
          return obj
        end
    healthInterpretation:
      luaScript: |
        function InterpretHealth(obj)
          local status, wanted = obj.status, obj.spec.replicas or 1
          if status == nil or status.observedGeneration ~= obj.metadata.generation then
            return false
          end
          return (status.readyReplicas or 0) >= wanted and (status.updatedReplicas or 0) >= wanted
        end
    dependencyInterpretation:
      luaScript: |
        local kube = require("kube")

        function GetDependencies(obj)
          local group, dependencies = obj.spec.leaderWorkerTemplate, {}
          for _, template in ipairs({ group.workerTemplate, group.leaderTemplate }) do
            -- Karmada drops the repeats.
            for _, dependency in ipairs(kube.getPodDependencies(template, obj.metadata.namespace) or {}) do
              table.insert(dependencies, dependency)
            end
          end
          return dependencies
        end
