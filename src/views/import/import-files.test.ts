import { readdirSync, readFileSync } from 'node:fs'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import {
  blankWorkspaces,
  type KarmadaWorkspace,
  samplesFor,
  type Workspace,
} from '../../workspace/workspace.ts'
import { importFiles } from './import-files.ts'

const customization = (name: string, kind = 'Widget') => `apiVersion: config.karmada.io/v1alpha1
kind: ResourceInterpreterCustomization
metadata: {name: ${name}}
spec:
  target: {apiVersion: example.io/v1, kind: ${kind}}
  customizations:
    retention: {luaScript: "-- ${name}"}
`
const object = (name: string, rest = '', kind = 'Widget') =>
  `apiVersion: example.io/v1\nkind: ${kind}\nmetadata: {name: ${name}}\n${rest}`
const testCase = (name: string, kind = 'Widget') =>
  `name: ${name}\noperation: InterpretHealth\nobservedObj: {apiVersion: example.io/v1, kind: ${kind}}\noutput: {healthy: true}\n`

function imported(files: Record<string, string>, into: Workspace = blankWorkspaces.karmada, picks = {}) {
  const outcome = importFiles(
    Object.entries(files).map(([name, text]) => ({ name, text })),
    into,
    picks,
  )
  return { ...outcome, workspace: outcome.workspace as KarmadaWorkspace }
}

test('the object with a status is the observed one, and other kinds are passed over', () => {
  const documents = [
    object('live', 'status: {}\n'),
    object('other', '', 'Secret'),
    customization('a'),
    object('template'),
  ]
  const { workspace, choices, separate } = imported({ 'all.yaml': documents.join('---\n') })
  expect(workspace.samples.desired).toContain('template')
  expect(workspace.samples.observed).toContain('live')
  expect([workspace.operation, choices, separate]).toEqual(['Retain', [], true])
})

test('file names say which object is which', () => {
  const { samples } = imported({
    'desired.yaml': object('a', 'status: {}'),
    'observed.yaml': object('b'),
  }).workspace
  expect([samples.desired, samples.observed]).toEqual([
    expect.stringContaining('name: a'),
    expect.stringContaining('name: b'),
  ])
})

test('a ResourceBinding gives the status items', () => {
  const binding =
    'apiVersion: work.karmada.io/v1alpha2\nkind: ResourceBinding\nstatus:\n  aggregatedStatus:\n  - clusterName: a\n'
  expect(imported({ 'binding.yaml': binding }).workspace.samples).toMatchObject({
    status: binding,
    desired: '',
  })
})

test('a customization keeps the samples that fit it, and drops those that do not', () => {
  const withObject = imported({ 'a.yaml': object('first') }).workspace
  expect(imported({ 'c.yaml': customization('a') }, withObject).workspace.samples.desired).toContain('first')
  expect(imported({ 'c.yaml': customization('a', 'Gadget') }, withObject).workspace.samples.desired).toBe('')
})

test('of a folder of several, the chosen customization gets its own cases, and samples from them', () => {
  const files = {
    'all/Widget/customizations.yaml': customization('widget'),
    'all/Widget/testdata/health.yaml': testCase('of the widget'),
    'all/Gadget/customizations.yaml': customization('gadget', 'Gadget'),
    'all/Gadget/testdata/health.yaml': testCase('of the gadget', 'Gadget'),
  }
  const { workspace, choices } = imported(files, blankWorkspaces.karmada, { customization: 1 })
  expect(choices).toMatchObject([{ role: 'customization', picked: 1 }])
  expect(workspace.cases.map(({ name }) => name)).toEqual(['of the gadget'])
  expect(workspace.samples.desired).toContain('Gadget')
  expect(workspace.installed).toContain('name: widget')
})

test('the fullest object of the cases becomes the sample', () => {
  const full = testCase('full').replace('kind: Widget', 'kind: Widget, spec: {replicas: 2}')
  const { workspace } = imported({
    'c.yaml': customization('a'),
    'a.yaml': `${testCase('bare')}---\n${full}`,
  })
  expect(workspace.samples.observed).toContain('replicas: 2')
})

test('importing the same cases again does not double them', () => {
  const once = imported({ 'a.yaml': testCase('ready') }).workspace
  expect(imported({ 'a.yaml': testCase('ready') }, once).workspace.cases).toHaveLength(1)
})

test('a Placement opens its own view', () => {
  const placement =
    'apiVersion: cluster.open-cluster-management.io/v1beta1\nkind: Placement\nmetadata: {name: p}\n'
  expect(imported({ 'p.yaml': placement }).workspace).toEqual({ view: 'placement', resources: placement })
})

test.each([
  ['yaml-syntax', 'kind: ['],
  ['unknown-document', 'spec: {}'],
  ['bare-script', 'function InterpretHealth(obj)\n  return true\nend'],
])('one bad file (%s) stops the whole import, and is named', (id, text) => {
  const { workspace, problems } = imported({ 'good.yaml': customization('a'), 'bad.yaml': text })
  expect(workspace).toBeUndefined()
  expect(problems).toMatchObject([{ id, file: 'bad.yaml', severity: 'error' }])
})

test('any text gives a workspace or an error', () => {
  const piece = fc.oneof(
    fc.string(),
    fc.constantFrom(customization('a'), object('b'), testCase('c'), '---\n', 'clusterName: d\n'),
  )
  fc.assert(
    fc.property(fc.array(piece), fc.constantFrom(...Object.values(blankWorkspaces)), (pieces, into) => {
      const { workspace, problems } = imported({ 'a.yaml': pieces.join('') }, into)
      expect(workspace === undefined).toBe(problems.some(({ severity }) => severity === 'error'))
    }),
    { seed: 2, numRuns: 300 },
  )
})

const list = (...items: string[]) =>
  `apiVersion: v1\nkind: List\nitems:\n${items.map((item) => `- ${item.trimEnd().replaceAll('\n', '\n  ')}\n`).join('')}`

test('a List is what is installed: the chosen one too, and no longer what it lacks', () => {
  const first = imported({ 'a.yaml': list(customization('mine'), customization('rival')) }).workspace
  expect(first.installed).toMatch(/name: mine.*name: rival/s)
  const { installed } = imported({ 'a.yaml': list(customization('mine')) }, first).workspace
  expect([installed.includes('mine'), installed.includes('rival')]).toEqual([true, false])
  expect(imported({ 'a.yaml': customization('mine') }, first).workspace.installed).toBe(first.installed)
})

test("a folder's unrelated files are named and passed over, but not its broken customization", () => {
  const error = { id: 'not-utf8', severity: 'error', message: '' }
  const folder = (text: string) =>
    [
      { name: 'a', text },
      { name: 'b', text: '', error },
      { name: 'c', text: 'replicas: 1' },
    ].map((file) => ({ ...file, inFolder: true }))
  expect(importFiles(folder(customization('a')), blankWorkspaces.karmada)).toMatchObject({
    workspace: { draft: { name: 'a' } },
    problems: [
      { file: 'b', severity: 'warning' },
      { file: 'c', severity: 'warning' },
    ],
  })
  expect(importFiles(folder(`${customization('a')}[`), blankWorkspaces.karmada).workspace).toBeUndefined()
})

test('an operation gets the inputs of its most telling case, until an object is imported', () => {
  const aggregation = (name: string, items: string) =>
    `name: ${name}\noperation: AggregateStatus\ndesiredObj: {apiVersion: example.io/v1, kind: Widget, metadata: {name: ${name}}}\nstatusItems: ${items}\n`
  const { workspace } = imported({
    'c.yaml': customization('a'),
    'a.yaml': `${aggregation('the-one-with-no-items', '[]')}---\n${aggregation('full', '[{clusterName: a, status: {ready: 1}}]')}`,
  })
  expect(samplesFor(workspace, 'AggregateStatus')).toMatchObject({
    desired: expect.stringContaining('name: full'),
    status: expect.stringContaining('ready: 1'),
  })
  const later = imported({ 'live.yaml': object('live') }, workspace).workspace
  expect(samplesFor(later, 'AggregateStatus').desired).toContain('name: live')
})

test('of several bindings, the one whose clusters have reported comes first', () => {
  const binding = (status: string) => `kind: ResourceBinding\nstatus: {aggregatedStatus: [${status}]}\n`
  const { workspace } = imported({ 'a.yaml': binding(''), 'b.yaml': binding('{clusterName: a, status: {}}') })
  expect(workspace.samples.status).toContain('clusterName')
})

test.each([
  [[object('a', 'new: 1\n'), object('a', 'stored: 1\n')], 1],
  [[`# old\n${object('a', 'stored: 1\n')}`, object('a', 'new: 1\n'), object('b', 'new: 1\n')], 2],
])('in the CRD view the old object is told from the new ones (%#)', (documents, count) => {
  const { workspace } = imported({ block: documents.join('---\n') }, blankWorkspaces.crd)
  expect([workspace.object.match(/new: 1/g).length, workspace.old]).toEqual([
    count,
    expect.stringContaining('stored'),
  ])
})

test("a control plane's objects become an incident, with nothing to choose", () => {
  const folder = new URL('../../fleet/recorded/incident-ready-count-stuck/', import.meta.url)
  const files = readdirSync(folder).map((name) => [name, readFileSync(new URL(name, folder), 'utf8')])
  const { workspace, choices, problems } = imported(Object.fromEntries(files))
  expect([choices, problems]).toEqual([[], []])
  expect(workspace.incident.match(/^kind: \w+/gm)).toHaveLength(9)
  expect(workspace.samples.status).toContain('ResourceBinding')
})

test('policies and Clusters go to the Fleet tab, and add to those that are there', () => {
  const policy = 'apiVersion: policy.karmada.io/v1alpha1\nkind: PropagationPolicy\nmetadata: {name: p}\n'
  const cluster = 'apiVersion: cluster.karmada.io/v1alpha1\nkind: Cluster\nmetadata: {name: c}\n'
  const first = imported({ 'a.yaml': `${policy}---\n${object('w')}` })
  expect([first.problems, first.workspace.samples.desired]).toEqual([[], object('w')])
  expect(imported({ 'b.yaml': cluster }, first.workspace).workspace.fleet.policies).toBe(
    `${policy}---\n${cluster}`,
  )
})

test('a document that no pane takes is named', () => {
  const text = [customization('a'), object('w'), object('other', '', 'Secret')].join('---\n')
  expect(imported({ 'a.yaml': text }).problems).toMatchObject([
    { severity: 'warning', message: expect.stringContaining('Secret other (a.yaml, line 13)') },
  ])
})

test('a List that is followed by a sample without a separator is not dropped', () => {
  const { workspace, problems } = imported({ 'a.yaml': list(customization('a')) + object('w') })
  expect([workspace, problems]).toMatchObject([
    undefined,
    [{ id: 'documents-joined', range: { start: { line: 11 } } }],
  ])
})
