import { readFileSync } from 'node:fs'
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

const example = (file) => readFileSync(`src/examples/karmada/widget/${file}`, 'utf8')
const widgetScripts = parse(example('customizations.yaml')).spec.customizations
export const scriptOf = (field) => widgetScripts[field].luaScript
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
