import { faultsOf, podTemplate, sound, widget } from '../testing/scripts.ts'

const faulty = faultsOf('dependency-namespace')
const spec = { secret: 'tls', template: podTemplate({ serviceAccountName: 'runner' }) }
const namespaced = { object: widget({ spec }) }
const inShop = { dependencies: [{ namespace: 'shop' }] }

faulty(
  'a reference has no namespace',
  `
  function GetDependencies(obj)
    return { { apiVersion = "v1", kind = "Secret", name = obj.spec.secret } }
  end`,
  namespaced,
  {
    marks: '{ apiVersion = "v1", kind = "Secret", name = obj.spec.secret }',
    fix: 'obj.spec.secret, namespace = obj.metadata.namespace }',
    mendsResult: inShop,
  },
)

faulty(
  'a helper builds it over several lines',
  `
  function GetDependencies(obj)
    local function ref(kind, name)
      return {
        apiVersion = "v1",
        kind = kind,
        name = name,
      }
    end
    return { ref("Service", "front") }
  end`,
  namespaced,
  { marks: '{', fix: '      name = name,\n      namespace = obj.metadata.namespace,\n', mendsResult: inShop },
)

faulty(
  'it is built field by field',
  `
  function GetDependencies(obj)
    local ref = {}
    ref.apiVersion = "v1"
    ref.kind = "ConfigMap"
    ref.name = "settings"
    return { ref }
  end`,
  namespaced,
  { marks: 'ref.kind = "ConfigMap"', fix: '  ref.namespace = obj.metadata.namespace\n', mendsResult: inShop },
)

const viaKube = `
  local kube = require("kube")
  function GetDependencies(obj)
    return kube.getPodDependencies(obj.spec.template, obj.spec.namespace) or {}
  end`

faulty('kube falls back to default', viaKube, namespaced, {
  marks: 'obj.spec.namespace',
  fix: 'obj.metadata.namespace)',
  mendsResult: inShop,
})

sound('the object is in default itself', viaKube, {
  object: widget({ metadata: { namespace: 'default' }, spec }),
})

sound(
  'a cluster-scoped object',
  `
  function GetDependencies(obj)
    return { { apiVersion = "v1", kind = "Secret", name = obj.spec.secret } }
  end`,
  { object: widget({ metadata: { namespace: undefined }, spec }) },
)
