import { expect, test } from 'vitest'
import { noSamples } from '../../karmada/model.ts'
import { serializeWorkspace } from '../../workspace/format.ts'
import { blankWorkspaces, type KarmadaWorkspace } from '../../workspace/workspace.ts'
import { importFiles } from '../import/import-files.ts'
import { share, toMarkdown } from './share.ts'

const secret = '{"kind": "Secret", "data": {"password": "aHVudGVyMg=="}}'
const samples = { desired: secret, observed: secret, status: secret, replicas: 1 }
const customization = (script: string) => `apiVersion: config.karmada.io/v1alpha1
kind: ResourceInterpreterCustomization
metadata: {name: mine} # a comment
spec:
  target: {apiVersion: example.io/v1, kind: Widget}
  customizations:
    healthInterpretation: {luaScript: "${script}"}
`
const widget = 'apiVersion: example.io/v1\nkind: Widget\n'
const imported = (text: string) =>
  importFiles([{ name: 'a.yaml', text }], blankWorkspaces.karmada).workspace as KarmadaWorkspace

test.each([
  {
    ...blankWorkspaces.karmada,
    samples,
    ownSamples: { Retain: samples },
    cases: [{ name: 'a', operation: 'Retain', samples, expected: secret }],
    fleet: { policies: secret, story: [{ kind: 'report', yaml: secret }] },
    installed: secret,
    incident: secret,
    bundled: secret,
    crd: secret,
  },
  { view: 'crd', crd: secret, object: secret, old: secret },
  { view: 'placement', resources: secret },
])(
  'a Secret is noticed in every part of the $view view, and is gone once they are left out',
  async (workspace) => {
    const { parts } = await share({ workspace, leftOut: [] })
    expect(new Set(parts.map(({ holdsSecret }) => holdsSecret))).toEqual(new Set([true]))
    const shared = await share({ workspace, leftOut: parts.map(({ label }) => label) })
    expect(serializeWorkspace(shared.workspace)).not.toContain('aHVudGVy')
  },
)

test('a reference to a Secret is not one', async () => {
  const samples = { ...noSamples, desired: 'spec:\n  ref:\n    kind: Secret\n    name: tls\n' }
  const { parts } = await share({ workspace: { ...blankWorkspaces.karmada, samples }, leftOut: [] })
  expect(parts).toMatchObject([{ holdsSecret: false }])
})

test('what was replaced since the import is not shared, and the comments are', async () => {
  const testCase = 'name: a\noperation: InterpretHealth\nobservedObj: {kind: A}\noutput: {healthy: hunter2}\n'
  const workspace = imported(`${customization('-- hunter2')}---\n${testCase}`)
  workspace.draft.scripts = { InterpretHealth: '-- replaced' }
  workspace.cases[0].expected = 'healthy: true'
  workspace.ownSamples = { InterpretHealth: { ...noSamples, status: 'hunter2' } }
  const text = serializeWorkspace((await share({ workspace, leftOut: [] })).workspace)
  expect(text).not.toContain('hunter2')
  expect(text).toContain('# a comment')
})

test('the installed version of the customization is pointed out', async () => {
  const workspace = { ...imported(customization('--')), installed: customization('-- hunter2') }
  const { parts } = await share({ workspace, leftOut: [] })
  expect(parts.filter(({ caution }) => caution)).toMatchObject([{ label: 'Installed customizations' }])
})

test('a report has the result only with all its inputs', async () => {
  const workspace = {
    ...imported(customization('function InterpretHealth(obj) return obj.status ~= nil end')),
    samples: { ...noSamples, desired: widget, observed: `${widget}status: {ready: true}` },
  }
  expect(await toMarkdown({ workspace, leftOut: ['Desired object'] })).toContain('healthy: true')
  expect(await toMarkdown({ workspace, leftOut: ['Observed object'] })).not.toContain('healthy')
})

test('a report is on the chosen Placement', async () => {
  const resources = [1, 2]
    .map(
      (count) =>
        `{apiVersion: cluster.open-cluster-management.io/v1beta1, kind: Placement, metadata: {name: p${count}, namespace: a}, spec: {numberOfClusters: ${count}}}`,
    )
    .join('\n---\n')
  const workspace = { view: 'placement', resources, placement: 'a/p2' }
  expect(await toMarkdown({ workspace, leftOut: [] })).toContain('unscheduled: 2')
})
