import { readdirSync, readFileSync } from 'node:fs'
import { parse, parseAllDocuments, stringify } from 'yaml'

export const range = (length) => Array.from({ length }, (_, index) => index)
export const target = { apiVersion: 'example.io/v1', kind: 'Widget' }
export const documents = (values) => values.map((value) => stringify(value, { lineWidth: 0 })).join('---\n')

export const customization = (name, scripts, kind = target.kind) =>
  documents([
    {
      apiVersion: 'config.karmada.io/v1alpha1',
      kind: 'ResourceInterpreterCustomization',
      metadata: { name },
      spec: {
        target: { ...target, kind },
        customizations: Object.fromEntries(
          Object.entries(scripts).map(([field, luaScript]) => [field, { luaScript }]),
        ),
      },
    },
  ])

/** About 100 bytes of YAML for each condition. */
export const widget = (conditions) => ({
  ...target,
  metadata: { name: 'bench', namespace: 'shop', generation: 2 },
  spec: { replicas: 3 },
  status: {
    readyReplicas: 3,
    conditions: range(conditions).map((n) => ({
      type: `Check${n}`,
      status: 'True',
      reason: 'AsExpected',
      message: `check ${n} has passed`,
    })),
  },
})

const counter = (n) => `  for _, condition in ipairs(status.conditions or {}) do
    if condition.type == "Check${n}" and condition.status == "True" then
      reflected.check${n} = (reflected.check${n} or 0) + 1
    end
  end
`

/** A ReflectStatus of about `lines` lines, all of which run. Its first line ends in a number that the result shows. */
export const reflectStatus = (lines, number = 1) => `local edit = ${number}
function ReflectStatus(obj)
  local status = obj.status or {}
  local reflected = { edit = edit, readyReplicas = status.readyReplicas }
${range(Math.round((lines - 6) / 5))
  .map(counter)
  .join('')}  return reflected
end
`

const eachCounter = (write) => range(13).map(write).join('\n')

/** 72 lines that sum counters, in the manner of Karmada's bundled scripts. */
export const aggregateStatus = (number) => `local edit = ${number}
function AggregateStatus(desiredObj, statusItems)
${eachCounter((n) => `  local counted${n} = 0`)}
  for i = 1, #statusItems do
${eachCounter(
  (n) => `    if statusItems[i].status ~= nil and statusItems[i].status.readyReplicas ~= nil then
      counted${n} = counted${n} + statusItems[i].status.readyReplicas
    end`,
)}
  end
${eachCounter((n) => `  desiredObj.status.counted${n} = counted${n}`)}
  return desiredObj
end
`

const GALLERY = 'src/examples/karmada'
const example = (file, id = 'widget') => readFileSync(`${GALLERY}/${id}/${file}`, 'utf8')
const scriptsOf = (id) =>
  Object.entries(parse(example('customizations.yaml', id)).spec.customizations).map(
    ([field, { luaScript }]) => [field, luaScript],
  )

export const scriptOf = (field) => Object.fromEntries(scriptsOf('widget'))[field]

/** The gallery's longest script for each of the eight operations. */
export const longestScripts = Object.fromEntries(
  readdirSync(GALLERY)
    .flatMap(scriptsOf)
    .sort(([, a], [, b]) => a.length - b.length),
)
export const statusItem = parseAllDocuments(example('status.yaml'))[0].toJS()

/** Six operations, a 100-line script on screen, a 3 kB object and 20 test cases. */
export function busyWorkspace(more = {}) {
  const samples = {
    desired: example('desired.yaml'),
    observed: documents([widget(28)]),
    status: example('status.yaml'),
    replicas: 2,
  }
  const scripts = {
    InterpretReplica: scriptOf('replicaResource'),
    ReviseReplica: scriptOf('replicaRevision'),
    InterpretStatus: reflectStatus(100),
    AggregateStatus: scriptOf('statusAggregation'),
    InterpretHealth: scriptOf('healthInterpretation'),
    InterpretDependency: scriptOf('dependencyInterpretation'),
  }
  const cases = range(20).map((n) => ({
    name: `case ${n}`,
    operation: 'InterpretStatus',
    samples,
    expected: '',
  }))
  return {
    view: 'karmada',
    draft: { name: 'bench', target, scripts },
    operation: 'InterpretStatus',
    samples,
    cases,
    installed: '',
    crd: '',
    ...more,
  }
}
