import { expect, test } from 'vitest'
import { examples } from '../../examples/catalog.ts'
import { loadExample } from '../import/example.ts'
import { review } from './review.ts'

const widget = await loadExample(examples.find(({ id }) => id === 'widget'))
const withScripts = (scripts) => ({
  ...widget,
  draft: { ...widget.draft, scripts: { ...widget.draft.scripts, ...scripts } },
})

test('an endless script is an error at once, and the rest is not checked', async () => {
  const { findings, notChecked, cases } = await review(
    withScripts({ AggregateStatus: 'function AggregateStatus()\n  while true do end\nend' }),
  )

  expect(findings).toMatchObject([{ id: 'script-error', severity: 'error', operation: 'AggregateStatus' }])
  expect(notChecked).toContainEqual({
    id: 'probes-skipped',
    message: expect.stringContaining('AggregateStatus'),
  })
  expect(cases.verdicts.map(({ notRun }) => notRun)).toEqual(widget.cases.map(() => true))
})

test('what export would keep of the imported file, and kubectl refuse, is an error', async () => {
  const source = widget.draft.source.replace(
    '  customizations:\n',
    '  customizations:\n    healthInterpreter: {}\n',
  )
  const { findings } = await review({ ...widget, draft: { ...widget.draft, source } })

  expect(findings).toMatchObject([{ id: 'unknown-field', severity: 'error', place: 'customization' }])
})

test('a failure on the sample names the cluster that fails there, and not one that a probe made fail', async () => {
  const workspace = withScripts({
    AggregateStatus: `function AggregateStatus(obj, items)
  local ready = 0
  for _, item in ipairs(items or {}) do
    if item.status then ready = ready + item.status.readyReplicas end
  end
  obj.status = { readyReplicas = ready }
  return obj
end`,
  })
  const status = JSON.stringify([
    { clusterName: 'east', applied: true, status: { readyReplicas: 2 } },
    { clusterName: 'west', applied: true, status: { observedGeneration: 1 } },
  ])
  const { findings } = await review({
    ...workspace,
    cases: [],
    ownSamples: {},
    samples: { ...widget.samples, status },
  })

  expect(findings).toMatchObject([
    {
      id: 'optional-field-missing',
      severity: 'error',
      message: expect.stringContaining('cluster west without'),
    },
  ])
})
