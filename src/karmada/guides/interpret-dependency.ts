import type { Documented } from './guide.ts'

export const interpretDependency: Documented = {
  guide: {
    summary: 'Lists the objects, such as Secrets and ConfigMaps, that must follow this one to its clusters.',
    when: 'For a binding whose policy sets `propagateDeps: true`, and by `karmadactl promote`. It is the one operation that several customizations may define for a kind: all of them run, and their lists are united.',
    parameters: { obj: 'The resource template, as stored in Karmada.' },
    returns:
      'A list, which may be empty; nil is an error. Each entry needs `apiVersion`, `kind` and either `name` or `labelSelector`. Give a namespaced dependency its `namespace`: one that is not found is never propagated, and nothing says so.',
    missing: 'Nothing follows the object. Whatever it refers to needs a policy of its own.',
    failure: 'Karmada retries. Meanwhile no new dependency is propagated.',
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
