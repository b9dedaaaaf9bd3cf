import { type KubeFunction, kubeSince } from '../kube/functions.ts'
import type { Operation } from '../operations.ts'

/** A function of `require("kube")`. In the prose, `backticks` mark code. */
interface KubeFunctionGuide {
  signature: string
  parameters: { name: string; description: string }[]
  description: string
  /** The first Karmada minor release that has it. */
  since: string
  /** A whole Lua script for `operation`. */
  example: string
  operation: Operation
}

const template = {
  name: 'template',
  description:
    'A pod template: the table that holds `spec`, not the pod spec itself. A value of the wrong type in any field that Kubernetes knows is an error.',
}

export const kubeFunctions = {
  resourceAdd: {
    signature: 'kube.resourceAdd(...) -> string',
    parameters: [
      {
        name: '...',
        description:
          'Quantities as strings, such as `"500m"` or `"2Gi"`. nil counts as zero. A number is an error, so use `tostring` on a value that the YAML may give unquoted.',
      },
    ],
    description:
      'Adds quantities exactly. The sum is written in the style of the first one that is not zero: `"512Mi"` and `"1Gi"` give `"1536Mi"`.',
    since: kubeSince.resourceAdd,
    operation: 'AggregateStatus',
    example: `local kube = require("kube")

function AggregateStatus(obj, items)
  local memory = "0"
  for _, item in ipairs(items or {}) do
    local status = item.status or {}
    memory = kube.resourceAdd(memory, tostring(status.memory or 0))
  end
  obj.status = { memory = memory }
  return obj
end
`,
  },
  getResourceQuantity: {
    signature: 'kube.getResourceQuantity(quantity) -> number',
    parameters: [
      {
        name: 'quantity',
        description: 'A string, or nil for zero. A number, or a negative quantity, is an error.',
      },
    ],
    description:
      'Turns a quantity into a number, for comparing or scaling it. The number is approximate: `"700m"` gives 0.7000000000000001.',
    since: kubeSince.getResourceQuantity,
    operation: 'InterpretHealth',
    example: `local kube = require("kube")

function InterpretHealth(obj)
  local status = obj.status or {}
  if status.observedGeneration ~= obj.metadata.generation or status.storage == nil then
    return false
  end
  local wanted = kube.getResourceQuantity(tostring(obj.spec.storage or 0))
  return kube.getResourceQuantity(tostring(status.storage)) >= wanted
end
`,
  },
  accuratePodRequirements: {
    signature: 'kube.accuratePodRequirements(template) -> requirements or nil',
    parameters: [template],
    description:
      'Works out what one pod needs, in the form that InterpretReplica returns. `resourceRequest` is the sum of the containers or the largest init container, whichever is more, plus `overhead`; a limit stands in for an absent request. `nodeClaim` holds the node selector, the tolerations and the required node affinity. With none of these the result is nil.',
    since: kubeSince.accuratePodRequirements,
    operation: 'InterpretReplica',
    example: `local kube = require("kube")

function GetReplicas(obj)
  local requirements = kube.accuratePodRequirements(obj.spec.template or {}) or {}
  requirements.namespace = obj.metadata.namespace
  return obj.spec.replicas or 1, requirements
end
`,
  },
  getPodDependencies: {
    signature: 'kube.getPodDependencies(template, namespace) -> dependencies or nil',
    parameters: [
      template,
      { name: 'namespace', description: 'The namespace of every dependency found. nil means `default`.' },
    ],
    description:
      'Lists the ConfigMaps, Secrets, ServiceAccount and PersistentVolumeClaims that a pod refers to, in the form that InterpretDependency returns. With none the result is nil, which GetDependencies may not return, so add `or {}`.',
    since: kubeSince.getPodDependencies,
    operation: 'InterpretDependency',
    example: `local kube = require("kube")

function GetDependencies(obj)
  return kube.getPodDependencies(obj.spec.template or {}, obj.metadata.namespace) or {}
end
`,
  },
} satisfies Record<KubeFunction, KubeFunctionGuide>
