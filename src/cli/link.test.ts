import { expect, test } from 'vitest'
import { exportDraft } from '../karmada/customization/export.ts'
import { draftOf } from '../karmada/customization/testing/drafts.ts'
import { unpackLink } from '../workspace/link.ts'
import { healthCase, healthRules, rulepad, widgetYaml } from './testing/run.ts'

const aggregating = draftOf('b', { AggregateStatus: 'x = 1\n' })
const files = {
  'rules/a.yaml': exportDraft(draftOf('a')),
  'rules/b.yaml': exportDraft(aggregating),
  'w.yaml': `# as typed\n${widgetYaml}`,
  'secret.yaml': 'kind: Secret',
  'items.yaml': 'clusterName: east\n',
}
const link = (flags, base = 'https://example.io/pad/') => rulepad(`link ${flags} --base ${base}`, files)
const opened = async ({ stdout }) => (await unpackLink(new URL(stdout).hash)).workspace

test('the link opens the customization that serves the operation, with its inputs', async () => {
  const run = await link(
    '-f rules --operation aggregatestatus --observed-file w.yaml --status-file items.yaml',
  )

  expect(run.stdout).toMatch(/^https:\/\/example.io\/pad\/#v1=\S+\n$/)
  expect(await opened(run)).toMatchObject({
    draft: aggregating,
    operation: 'AggregateStatus',
    samples: { desired: files['w.yaml'], observed: files['w.yaml'], status: files['items.yaml'] },
    installed: files['rules/a.yaml'],
  })
})

test('without --operation the first one that has a script opens', async () => {
  expect(await opened(await link('-f rules/b.yaml --desired-replica 4'))).toMatchObject({
    operation: 'AggregateStatus',
    samples: { replicas: 4 },
  })
})

test('a Secret among the inputs gets a warning', async () => {
  expect((await link('-f rules/a.yaml --observed-file secret.yaml')).stderr).toContain('Secret')
})

test('a link needs a customization and a web address', async () => {
  expect(await link('-f w.yaml')).toMatchObject({ exit: 1, stderr: expect.stringContaining('hold no') })
  expect(await link('-f rules', 'localhost:80')).toMatchObject({
    exit: 1,
    stderr: expect.stringContaining('--base'),
  })
})

test("the link carries the folder's cases, and opens on the first one's input", async () => {
  const folder = {
    'w/customizations.yaml': healthRules('return true'),
    'w/testdata/a.yaml': `${healthCase('up', '{up: 1}', true)}---\n${healthCase('other', '{}', true).replace('Widget', 'Gadget')}`,
  }

  const { cases, samples } = await opened(await rulepad('link -f w --base https://example.io/', folder))

  expect(cases).toMatchObject([{ name: 'up', expected: '{healthy: true}\n' }])
  expect(samples.observed).toContain('{up: 1}')
})
