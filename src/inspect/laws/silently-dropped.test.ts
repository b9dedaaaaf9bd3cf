import { faultsOf, podTemplate, sound, widget } from '../testing/scripts.ts'

const faulty = faultsOf('silently-dropped')
const template = podTemplate({ serviceAccountName: 'runner' }, { resources: { requests: { cpu: '100m' } } })
const workload = { object: widget({ spec: { template, pod: template.spec, cache: {} } }) }

faulty(
  'requests for resourceRequest',
  `
  function GetReplicas(obj)
    return 1, { requests = { cpu = "1" } }
  end`,
  workload,
  {
    marks: 'requests',
    fix: '{ resourceRequest = {',
    mendsResult: { requires: { resourceRequest: { cpu: '1' } } },
  },
)

faulty(
  'a typo deep in a claim',
  `
  function GetReplicas(obj)
    local requires = { nodeClaim = {} }
    requires.nodeClaim.nodeSelecter = { disk = "ssd" }
    return 1, requires
  end`,
  workload,
  {
    marks: 'nodeSelecter',
    fix: 'nodeClaim.nodeSelector =',
    mendsResult: { requires: { nodeClaim: { nodeSelector: { disk: 'ssd' } } } },
  },
)

faulty(
  'a selector without matchLabels',
  `
  function GetDependencies(obj)
    return { { apiVersion = "v1", kind = "Secret", namespace = "shop", labelSelector = { app = "gadget" } } }
  end`,
  workload,
  { marks: 'app', says: '`matchLabels`' },
)

faulty(
  "a pod's spec for its template",
  `
  local kube = require("kube")
  function GetDependencies(obj)
    return kube.getPodDependencies(obj.spec.template.spec, "shop") or {}
  end`,
  workload,
  {
    marks: 'obj.spec.template.spec',
    fix: '(obj.spec.template, "shop")',
    mendsResult: { dependencies: [{ name: 'runner' }] },
  },
)

faulty(
  'a spec that has no template around it',
  `
  local kube = require("kube")
  function GetReplicas(obj)
    return 1, kube.accuratePodRequirements(obj.spec.pod)
  end`,
  workload,
  {
    marks: 'obj.spec.pod',
    fix: '({ spec = obj.spec.pod })',
    mendsResult: { requires: { resourceRequest: { cpu: '100m' } } },
  },
)

faulty(
  'Retain adds an empty marker',
  `
  function Retain(desired, observed)
    desired.spec.tls = {}
    return desired
  end`,
  workload,
  { marks: 'desired.spec.tls', corrected: ['{}', '{ enabled = true }'] },
)

sound(
  'keys in another case, and empty tables in requirements',
  `
  function GetReplicas(obj)
    return 1, { ResourceRequest = { cpu = "1" }, nodeClaim = { tolerations = {} } }
  end`,
  workload,
)

sound(
  "an input's own empty map, and empty labels or status",
  `
  function Retain(desired, observed)
    desired.metadata.labels = desired.metadata.labels or {}
    desired.spec.template.metadata = { annotations = {} }
    desired.status = {}
    return desired
  end`,
  workload,
)
