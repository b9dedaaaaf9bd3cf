import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { listEntries, summaryOf } from '../../worker/engines/folder.ts'
import { folderWith, healthCase, healthRules } from '../testing/run.ts'

const widget = join(import.meta.dirname, '../../examples/karmada/widget')
const example = Object.fromEntries(
  readdirSync(widget, { recursive: true })
    .filter((path) => path.endsWith('.yaml'))
    .map((path) => [path, readFileSync(join(widget, path), 'utf8')]),
)

test.each([
  [
    'a script with faults',
    {
      'w/customizations.yaml': healthRules('return obj.status.ready >= obj.spec.replicas'),
      'w/testdata/a.yaml': healthCase('up', '{ready: 1}', true),
    },
  ],
  ['the first example', example],
  [
    'faults in the files themselves',
    {
      'customizations.yaml': `${healthRules('return true')}    statusAggregation:
      luaScript: "function AggregateStatus(obj, items) return obj end"
    retension: {}
`,
      'testdata/a.yaml': `${healthCase('up', '{}', true)}ticket: 12\n`,
      'testdata/b.yaml': `name: whole objects
operation: AggregateStatus
desiredObj: {apiVersion: example.io/v1, kind: Widget}
statusItems: [{kind: Widget, clusterName: a, status: {}}]
`,
    },
  ],
])('`serve` lists the errors and warnings that `check` reports, for %s', async (_, files) => {
  const { errors, warnings } = JSON.parse((await folderWith(files).run('check . --format json')).stdout)
  const { entries, remarks } = listEntries(files)
  const { verdict } = await summaryOf({ files, entry: entries[0] })
  const inFiles = (wanted) => remarks.filter(({ severity }) => severity === wanted).length

  expect([verdict.errors + inFiles('error'), verdict.warnings + inFiles('warning')]).toEqual([
    errors,
    warnings,
  ])
})
