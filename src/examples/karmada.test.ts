import { describe, expect, test } from 'vitest'
import { runFleet } from '../fleet/fleet.ts'
import { defaultMembers } from '../fleet/members.ts'
import { inspectScript } from '../inspect/inspect-script.ts'
import { runCases } from '../karmada/cases/run.ts'
import { refusals } from '../karmada/customization/admission.ts'
import { kubeFunctions } from '../karmada/guides/kube.ts'
import { readSamples } from '../karmada/inputs/samples.ts'
import { memberStates } from '../karmada/model.ts'
import { operationNames } from '../karmada/operations.ts'
import { runScript } from '../karmada/run.ts'
import { documentedScripts } from '../karmada/testing/documented-scripts.ts'
import { liveWidget, widget, widgetItems } from '../karmada/testing/widget.ts'
import { examples } from './catalog.ts'
import { loadExample } from './load.ts'

const gallery = await Promise.all(
  examples
    .filter(({ view }) => view === 'karmada')
    .map(async (example) => ({ id: example.id, ...(await loadExample(example)) })),
)

function expectNoWarning(inspection) {
  const { findings, stoppedEarly } = inspectScript(inspection)
  expect(findings.filter(({ severity }) => severity !== 'info')).toEqual([])
  expect(stoppedEarly).toBe(false)
}

describe.each(gallery)('$id', ({ draft, samples, cases, operation: first }) => {
  const defined = operationNames.filter((operation) => draft.scripts[operation])

  test('is admitted, and opens on an operation that it defines', () => {
    expect(refusals(draft, [])).toEqual([])
    expect(defined).toContain(first)
  })

  test.each(defined)('%s runs on the samples and draws no warning', (operation) => {
    const script = draft.scripts[operation]
    const { args, problems } = readSamples(operation, samples)

    expect(problems).toEqual([])
    expect(runScript(operation, script, args).error).toBeUndefined()
    expectNoWarning({ operation, script, samples })
  })

  test('has passing test cases for each of its operations', () => {
    expect(new Set(cases.map(({ operation }) => operation))).toEqual(new Set(defined))
    expect(runCases(cases, draft).verdicts).toEqual(cases.map(() => ({ status: 'passed' })))
  })

  test('is healthy in every cluster of a settled fleet', () => {
    const { clusters, findings } = runFleet({ scripts: draft.scripts, samples, members: defaultMembers })

    expect(findings).toEqual([])
    expect(clusters.map(({ item }) => item.health)).toEqual(['Healthy', 'Healthy', 'Healthy'])
  })

  test.each([false, true])(
    'draws no finding from clusters in every state (components: %s)',
    (componentGate) => {
      const members = memberStates.map((state) => ({ name: state, state, replicas: 2 }))

      const { findings, aggregate } = runFleet({ scripts: draft.scripts, samples, members, componentGate })

      expect(findings).toEqual([])
      expect(aggregate.outcome).toBe('ran')
    },
  )
})

test('together, the examples for real kinds use every operation and kube function', () => {
  const scripts = gallery
    .filter(({ id }) => id !== 'widget')
    .flatMap(({ draft }) => Object.entries(draft.scripts))
  const source = scripts.map(([, script]) => script).join('\n')

  expect(new Set(scripts.map(([operation]) => operation))).toEqual(new Set(operationNames))
  expect(Object.keys(kubeFunctions).filter((name) => !source.includes(`kube.${name}(`))).toEqual([])
})

test.each(documentedScripts)('the $name draws no warning', ({ operation, script }) => {
  const [desired, observed, status] = [widget, liveWidget, widgetItems].map((value) => JSON.stringify(value))

  expectNoWarning({ operation, script, samples: { desired, observed, status, replicas: 2 } })
})
