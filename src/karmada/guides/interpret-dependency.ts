import type { Documented } from './guide.ts'

export const interpretDependency: Documented = {
  guide: {
    summary: 'Lists the objects, such as Secrets and ConfigMaps, that must follow this one to its clusters.',
    when: 'For a binding whose policy sets `propagateDeps: true`, never for a cluster-scoped template, and by `karmadactl promote`. Several customizations may define it for one kind: their lists are united.',
    parameters: { obj: 'The resource template, as stored in Karmada.' },
    returns:
      "A list, which may be empty; nil is an error. Each entry needs `apiVersion`, `kind` and either `name` or `labelSelector`. A named, namespaced object needs its `namespace`, or it is silently never found. A selector without one searches all namespaces, but misses later objects until the binding changes. A dependency outside the template's namespace does not stay.",
    missing: 'Nothing follows the object. Whatever it refers to needs a policy of its own.',
    failure:
      'One invalid reference fails the whole list. Karmada retries; meanwhile the old dependencies stay on the old clusters, and the object moves on.',
    example: `local kube = require("kube")

function GetDependencies(obj)
  local namespace = obj.metadata.namespace
  local dependencies = kube.getPodDependencies(obj.spec.template or {}, namespace) or {}
  local tls = obj.spec.tls or {}
  if tls.secretName ~= nil then
    table.insert(dependencies, {
      apiVersion = "v1",
      kind = "Secret",
      namespace = namespace,
      name = tls.secretName,
    })
  end
  return dependencies
end
`,
  },
  template: `local kube = require("kube")

function GetDependencies(obj)
  local spec = obj.spec or {}
  -- getPodDependencies gives nil when the pods refer to nothing.
  return kube.getPodDependencies(spec.template or {}, obj.metadata.namespace) or {}
end
`,
}
