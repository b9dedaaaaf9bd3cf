import { expect, test } from 'vitest'
import { rulepad } from '../cli/testing/run.ts'
import { examples } from '../examples/catalog.ts'
import { filesOf } from '../examples/files.ts'
import { review } from '../index.ts'
import { recordCase } from '../karmada/cases/record.ts'
import { writeCases } from '../karmada/cases/write.ts'
import { exportDraft } from '../karmada/customization/export.ts'
import { positionInFile, readCustomizations, toDraft } from '../karmada/customization/read.ts'
import { noSamples } from '../karmada/model.ts'
import { findOperation } from '../karmada/operations.ts'
import { readCases, requestOf } from '../karmada/testing/recorded.ts'
import { listEntries, summaryOf } from '../worker/engines/folder.ts'
import { blankWorkspaces } from '../workspace/workspace.ts'
import { loadExample } from './import/example.ts'
import { review as reviewWorkspace } from './karmada/review.ts'

/** The ids and file lines that each front end reports for a customization and its test cases. */
async function reported(customizations, cases) {
  const [customization] = readCustomizations(customizations).customizations
  const workspace = { ...blankWorkspaces.karmada, draft: toDraft(customization), cases }
  const playground = (await reviewWorkspace(workspace)).findings.map(
    ({ id, operation, range }) => `${id}:${positionInFile(customization, operation, range.start).line}`,
  )
  const files = { 'customizations.yaml': customizations, 'testdata/all-test.yaml': writeCases(cases) }
  const { problems } = JSON.parse((await rulepad('check . --format json', files)).stdout)
  const { findings } = await review({ customizations, cases: writeCases(cases) })
  return {
    playground: playground.sort(),
    command: problems.map(({ id, line }) => `${id}:${line}`).sort(),
    library: findings.map(({ id, range }) => `${id}:${range.start.line}`).sort(),
  }
}

test.each(examples.filter(({ view }) => view === 'karmada'))(
  'the front ends agree on $id',
  async (example) => {
    const { draft, cases } = await loadExample(example)
    const { playground, command, library } = await reported(exportDraft(draft), cases)
    expect({ command, library }).toEqual({ command: playground, library: playground })
  },
)

test.each(readCases(new URL('../inspect/recorded/pitfalls.jsonl', import.meta.url)))(
  'the front ends agree on $name',
  async (recorded) => {
    const { customizations, operation, ...inputs } = requestOf(recorded)
    const samples = Object.entries(noSamples).map(([input, blank]) => [input, inputs[input] ?? blank])
    const testCase = recordCase('given', findOperation(operation), Object.fromEntries(samples))
    const { playground, command, library } = await reported(customizations, [testCase])

    expect({ command, library }).toEqual({ command: playground, library: playground })
    if (recorded.finding) expect(playground.join()).toContain(recorded.finding)
  },
)

test('check and the list of an open folder count the same problems', async () => {
  const files = {}
  for (const example of examples.filter(({ id }) => ['widget', 'keda-scaledobject'].includes(id))) {
    // Without their guards the scripts have faults, some of which only another operation's cases show.
    for (const { name, text } of await filesOf(example))
      files[name.slice(2)] = name.endsWith('customizations.yaml') ? text.replace(/ or (\{\}|0)/g, '') : text
  }
  files['karmada/widget/testdata/typo.yaml'] = files[
    'karmada/widget/testdata/interprethealth-test.yaml'
  ].replace('healthy:', 'helthy:')
  const listed = { errors: 0, warnings: 0 }
  for (const entry of listEntries(files).entries) {
    const { verdict } = await summaryOf({ files, entry })
    listed.errors += verdict.errors
    listed.warnings += verdict.warnings
  }

  expect(JSON.parse((await rulepad('check . --format json', files)).stdout)).toMatchObject(listed)
  expect(listed.warnings).toBeGreaterThan(2)
})

test('a CRD in the workspace that cannot be used is named as not checked', async () => {
  const { draft } = await loadExample(examples[0])
  const crd = 'apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefintion\nmetadata: {name: a}'
  const { notChecked } = await reviewWorkspace({
    ...blankWorkspaces.karmada,
    draft: { ...draft, scripts: {} },
    crd,
  })
  expect(notChecked).toContainEqual({ id: 'crd-unused', message: expect.stringContaining('line 2') })
})
