import { crdOf, soundCustomization, twinsOf } from '../testing/customizations.ts'
import { podTemplate, widget } from '../testing/scripts.ts'

const pins = twinsOf('retain-pins-field')
const paired = twinsOf('paired-by-index')
const wiped = twinsOf('field-wiped')

const keepsNames = (names) => `
  local function keep(ours, theirs, name)
    if theirs[name] ~= nil then ours[name] = theirs[name] end
  end
  function Retain(desired, observed)
    for _, name in ipairs({ ${names} }) do keep(desired.spec, observed.spec, name) end
    return desired
  end`

pins('through a list of names', keepsNames('"address", "replicas"'), [', "replicas"', ''], {
  says: '`spec.replicas`',
})

pins(
  'the count that GetReplicas reads',
  `${keepsNames('"token", "workers"')}
  function GetReplicas(obj)
    return 1 + (obj.spec.workers or 0)
  end`,
  [', "workers"', ''],
)

pins(
  'an opt-out, where an opt-in is needed',
  `
  function Retain(desired, observed)
    if (desired.metadata.annotations or {})["example.io/scaling"] == "central" then return desired end
    desired.spec.replicas = observed.spec.replicas or desired.spec.replicas
    return desired
  end`,
  ['== "central"', '~= "local"'],
  { fixes: true, marks: 'desired.spec.replicas = observed.spec.replicas or desired.spec.replicas' },
)

const scaling = {
  type: 'object',
  required: ['mode'],
  properties: { mode: { type: 'string', enum: ['Auto', 'Fixed'] } },
}
pins(
  'with a CRD whose switch is required',
  `
  function Retain(desired, observed)
    if desired.spec.scaling.mode ~= "" then desired.spec.replicas = observed.spec.replicas end
    return desired
  end`,
  ['~= ""', '== "Auto"'],
  {
    crd: crdOf({
      spec: {
        type: 'object',
        required: ['scaling'],
        properties: { scaling, replicas: { type: 'integer', default: 1 } },
      },
    }),
  },
)

pins(
  'images, with no sample',
  `
  function Retain(desired, observed)
    local images = {}
    for _, container in ipairs(observed.spec.template.spec.containers) do images[container.name] = container.image end
    for _, container in ipairs(desired.spec.template.spec.containers) do
      local live = images[container.name]
      if live then container.image = live end
    end
    return desired
  end`,
  ['if live then', 'if live and live:sub(1, #container.image + 1) == container.image .. "@" then'],
)

soundCustomization(
  'a count is only filled in, or kept under a block that asks for it',
  `
  function Retain(desired, observed)
    if desired.spec.replicas == nil or desired.spec.autoscaling ~= nil then
      desired.spec.replicas = observed.spec.replicas or desired.spec.replicas
    end
    return desired
  end`,
  { objects: [widget({ spec: { replicas: 2, autoscaling: { max: 4 } } })] },
)

soundCustomization(
  'a comment silences it',
  `
  function Retain(desired, observed)
    -- rulepad:ignore retain-pins-field
    desired.spec.replicas = observed.spec.replicas or desired.spec.replicas
    return desired
  end`,
)

const firstContainer = `
  local function main(obj) return obj.spec.template.spec.containers[1] end
  function Retain(desired, observed)
    main(desired).workingDir = main(observed).workingDir
    return desired
  end`
const byName = [
  'return obj.spec.template.spec.containers[1]',
  'for _, c in ipairs(obj.spec.template.spec.containers) do if c.name == "main" then return c end end return {}',
]
paired('the first container, with no sample', firstContainer, byName)
paired('the first container, in a sample that has only one', firstContainer, byName, {
  objects: [widget({ spec: { template: podTemplate({}, { workingDir: '/a' }) } })],
})

paired(
  'a while loop over unnamed items',
  `
  function Retain(desired, observed)
    local ours, theirs, i = desired.spec.listeners or {}, observed.spec.listeners or {}, 1
    while ours[i] and theirs[i] do
      ours[i].nodePort = theirs[i].nodePort
      i = i + 1
    end
    return desired
  end`,
  [
    'ours[i].nodePort = theirs[i].nodePort',
    'for _, each in ipairs(theirs) do if each.port == ours[i].port then ours[i].nodePort = each.nodePort end end',
  ],
)

soundCustomization(
  'one list is copied whole and another is added to',
  `
  function Retain(desired, observed)
    if observed.spec.peers then
      local peers = {}
      for i, peer in ipairs(observed.spec.peers) do peers[i] = { host = peer.host } end
      desired.spec.peers = peers
    end
    local known = {}
    desired.spec.secrets = desired.spec.secrets or {}
    for _, secret in ipairs(desired.spec.secrets) do known[secret.name] = true end
    for _, secret in ipairs(observed.spec.secrets or {}) do
      if not known[secret.name] then table.insert(desired.spec.secrets, secret) end
    end
    return desired
  end`,
)

wiped(
  'whole maps, through a list of names',
  `
  function Retain(desired, observed)
    for _, name in ipairs({ "labels", "annotations" }) do
      desired.metadata[name] = observed.metadata[name]
    end
    return desired
  end`,
  [
    'desired.metadata[name] = observed.metadata[name]',
    'for key, value in pairs(observed.metadata[name]) do desired.metadata[name][key] = desired.metadata[name][key] or value end',
  ],
  { says: '`metadata.labels`' },
)

wiped('a node selector, with no sample', keepsNames('"token", "nodeSelector"'), [', "nodeSelector"', ''])

wiped(
  'the observed object is returned',
  `
  function Retain(desired, observed)
    return observed
  end`,
  ['return observed', 'return desired'],
)
