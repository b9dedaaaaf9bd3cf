import { expect, test } from 'vitest'
import { healthCase } from '../../cli/testing/run.ts'
import { widgetCrd } from '../../crd/testing/widget.ts'
import { exportDraft } from '../../karmada/customization/export.ts'
import { draftOf, healthy } from '../../karmada/customization/testing/drafts.ts'
import { changedFiles } from './changed-files.ts'
import { listEntries } from './entries.ts'
import { workspaceOf } from './workspace.ts'

const retain = 'function Retain(desired)\n  return desired\nend\n'
const retainCase =
  'name: kept\noperation: Retain\ndesiredObj: &w {apiVersion: example.io/v1, kind: Widget}\nobservedObj: *w\n'
const files = {
  'crds/widget.yaml': widgetCrd({}),
  'w/rules.yaml': `${exportDraft(draftOf('health', { InterpretHealth: healthy }))}--- # and\n${exportDraft(draftOf('retain', { Retain: retain }))}`,
  'w/testdata/all.yaml': [healthCase('up', '{}', true), retainCase, 'name: half written\n'].join('---\n'),
  'w/testdata/broken.yaml': 'a: b: c',
  'w/testdata/down.yaml': healthCase('down', '{}', false),
}
const { entries, unreadable } = listEntries(files)
const [entry] = entries
const workspace = workspaceOf({ files, entry })
const saved = (change) => changedFiles({ files, entry, workspace: { ...workspace, ...change } })

test('an entry opens with its own cases, its CRD and the others as installed', () => {
  expect(entries.map(({ name }) => name)).toEqual(['health', 'retain'])
  expect(Object.keys(unreadable)).toEqual(['w/testdata/all.yaml', 'w/testdata/broken.yaml'])
  expect(workspace.cases.map(({ name }) => name)).toEqual(['up', 'down'])
  expect(workspace).toMatchObject({
    crd: files['crds/widget.yaml'],
    installed: expect.stringContaining('name: retain'),
  })
  expect(workspace.samples.observed).toContain('Widget')
})

test('saving with no edit changes no file, and a one-line edit changes that line', () => {
  expect(saved({})).toEqual({ changed: {}, saved: workspace })
  const draft = { ...workspace.draft, scripts: { InterpretHealth: healthy.replace('true', 'false') } }
  expect(saved({ draft }).changed).toEqual({
    'w/rules.yaml': files['w/rules.yaml'].replace('return true', 'return false'),
  })
})

test("deleting cases leaves a neighbour's and an unreadable one, and removes a file that is left empty", () => {
  expect(saved({ cases: [] }).changed).toEqual({
    'w/testdata/all.yaml': `---\n${retainCase}---\nname: half written\n`,
    'w/testdata/down.yaml': '',
  })
})

test('a new case joins the others of its operation, but never a file that cannot be read', () => {
  const [up] = workspace.cases
  const added = { ...up, name: 'new', source: { file: '../elsewhere.yaml', text: '' } }
  expect(Object.keys(saved({ cases: [...workspace.cases, added] }).changed)).toEqual(['w/testdata/all.yaml'])
  const stray = { ...up, source: { ...up.source, file: 'w/testdata/broken.yaml' } }
  expect(saved({ cases: [stray] })).toEqual({ error: expect.stringContaining('broken.yaml') })
})
