import { describe, expect, test } from 'vitest'
import { expectNoWarning } from '../inspect/testing/customizations.ts'
import { runCases } from '../karmada/cases/run.ts'
import { refusals } from '../karmada/customization/admission.ts'
import { documented } from '../karmada/guides/documented.ts'
import { kubeFunctions } from '../karmada/guides/kube.ts'
import { readSamples } from '../karmada/inputs/samples.ts'
import { operationNames } from '../karmada/operations.ts'
import { runScript } from '../karmada/run.ts'
import { targetOf } from '../karmada/target.ts'
import { documentedScripts } from '../karmada/testing/documented-scripts.ts'
import { liveWidget, widget, widgetItems } from '../karmada/testing/widget.ts'
import { loadExample } from '../views/import/example.ts'
import { givenCalls } from '../views/karmada/given-inputs.ts'
import { examples } from './catalog.ts'

const gallery = await Promise.all(
  examples
    .filter(({ view }) => view === 'karmada')
    .map(async (example) => ({ id: example.id, ...(await loadExample(example)) })),
)

const expectClean = (draft, calls, allowedGaps = []) =>
  expectNoWarning({ draft, installed: [], calls, objects: [], crd: '' }, allowedGaps)

describe.each(gallery)('$id', ({ draft, samples, cases, operation: first }) => {
  const defined = operationNames.filter((operation) => draft.scripts[operation])

  test('is admitted, and opens on an operation that it defines', () => {
    expect(refusals(draft, [])).toEqual([])
    expect(defined).toContain(first)
  })

  test.each(defined)('%s runs on the samples', (operation) => {
    const script = draft.scripts[operation]
    const { args, problems } = readSamples(operation, samples)

    expect(problems).toEqual([])
    expect(runScript(operation, script, args).error).toBeUndefined()
  })

  test('draws no warning and is probed in full, with its inputs and without', async () => {
    // A real kind's CRD is not in the gallery, so the fields that it requires are taken for granted.
    const gaps = draft.target.apiVersion.startsWith('example.io/') ? [] : ['fields-assumed']

    await expectClean(draft, givenCalls({ draft, samples, cases }), gaps)
    await expectClean(draft, [], gaps)
  })

  test('has passing test cases for each of its operations', () => {
    expect(new Set(cases.map(({ operation }) => operation))).toEqual(new Set(defined))
    expect(runCases(cases, draft).verdicts).toEqual(cases.map(() => ({ status: 'passed' })))
  })
})

test('together, the examples for real kinds use every operation and kube function', () => {
  const scripts = gallery
    .filter(({ id }) => id !== 'widget')
    .flatMap(({ draft }) => Object.entries(draft.scripts))
  const source = scripts.map(([, script]) => script).join('\n')

  expect(new Set(scripts.map(([operation]) => operation))).toEqual(new Set(operationNames))
  expect(Object.keys(kubeFunctions).filter((name) => !source.includes(`kube.${name}(`))).toEqual([])
})

test.each(documentedScripts)('the $name draws no warning', async ({ operation, script }) => {
  // An example shows one thing, so its sample has no replica count that it does not mention.
  const isShown = (key) => !/replicas$/i.test(key) || script.includes(key) || operation !== 'AggregateStatus'
  const [desired, observed, status] = [widget, liveWidget, widgetItems].map((each) =>
    JSON.stringify(each, (key, value) => (isShown(key) ? value : undefined)),
  )
  const partner = script.includes('See InterpretStatus') && {
    InterpretStatus: documented.InterpretStatus.guide.example,
  }
  const draft = { name: 'widget', target: targetOf(widget), scripts: { ...partner, [operation]: script } }
  const samples = { desired, observed, status, replicas: 2 }

  await expectClean(draft, givenCalls({ draft, samples, cases: [] }))
  await expectClean(draft, [])
})
