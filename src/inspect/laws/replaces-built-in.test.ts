import { describe, expect, test } from 'vitest'
import { builtInScripts } from '../../karmada/chain/built-in/scripts.ts'
import { builtInTargets, shippedSince } from '../../karmada/chain/kinds.ts'
import { readCustomizations } from '../../karmada/customization/read.ts'
import { readObject } from '../../karmada/inputs/object.ts'
import { readSamples } from '../../karmada/inputs/samples.ts'
import { noSamples } from '../../karmada/model.ts'
import { operationNames, operations } from '../../karmada/operations.ts'
import { runScript } from '../../karmada/run.ts'
import { readCases } from '../../karmada/testing/recorded.ts'
import { examine } from '../examine.ts'

const targetOf = (kind) => builtInTargets.find((target) => target.kind === kind)

async function review(target, scripts, more) {
  const { findings, notChecked } = await examine({
    draft: { name: 'mine', target, scripts },
    installed: [],
    calls: [],
    objects: [],
    crd: '',
    withoutFixes: true,
    ...more,
  })
  return {
    findings: findings.filter(({ id }) => id === 'replaces-built-in'),
    notChecked: notChecked.filter(({ id }) =>
      ['not-compared', 'bundled-not-imported', 'review-failed'].includes(id),
    ),
  }
}

describe.each(readCases(new URL('../recorded/built-in.jsonl', import.meta.url)))('$name', (recorded) => {
  const [{ target, scripts }] = readCustomizations(recorded.customizations).customizations

  test.each([
    ['its sample', [readObject(recorded.samples ?? '').object ?? []].flat()],
    ['no sample', []],
  ])('with %s', async (_, objects) => {
    const { findings, notChecked } = await review(target, scripts, { objects })

    expect(findings.map(({ id }) => id)).toEqual(recorded.finding ? [recorded.finding] : [])
    expect(notChecked).toEqual([])
  })
})

const idle = {
  Retain: 'return desired',
  InterpretReplica: 'return 1',
  ReviseReplica: 'return desired',
  InterpretStatus: 'return {}',
  AggregateStatus: 'return desired',
  InterpretHealth: 'return true',
  InterpretDependency: 'return {}',
}

describe.each(builtInTargets)('$kind', (target) => {
  const replaced = operationNames.filter((operation) => shippedSince('built-in', target, operation))

  test('a script that does nothing is reported for each rule, with an input that it runs on', async () => {
    for (const operation of replaced) {
      const script = `function ${operations[operation].luaFunction}(desired) ${idle[operation]} end`
      const { findings } = await review(target, { [operation]: script })

      expect(findings).toMatchObject([{ id: 'replaces-built-in', severity: 'warning', operation }])
      expect(
        runScript(operation, script, readSamples(operation, findings[0].provokedBy).args).results,
      ).toBeDefined()
    }
  })

  test('the scripts to start from lose nothing', async () => {
    expect(await review(target, builtInScripts[target.kind] ?? {})).toEqual({ findings: [], notChecked: [] })
  })
})

const deployment = targetOf('Deployment')
const starting = builtInScripts.Deployment

test('it names what is lost', async () => {
  const { findings } = await review(targetOf('Service'), {
    Retain: 'function Retain(desired) return desired end',
  })
  expect(findings[0].message).toContain('`spec.healthCheckNodePort` and `spec.clusterIP`')
})

test('a health script that trusts a condition is reported without a sample', async () => {
  const InterpretHealth = `function InterpretHealth(obj)
    for _, each in ipairs((obj.status or {}).conditions or {}) do
      if each.type == "Available" then return each.status == "True" end
    end
    return false
  end`
  const { findings } = await review(deployment, { InterpretHealth })
  expect(findings[0].message).toContain('1 of 3 pods updated')
})

test('a count that the reflection drops is blamed on the reflection, and one renamed in both scripts on neither', async () => {
  const InterpretStatus = starting.InterpretStatus.replace('readyReplicas =', 'ready =')
  const renamed = starting.AggregateStatus.replace(
    'status[name] or 0',
    'status[name == "readyReplicas" and "ready" or name] or 0',
  )

  const dropped = await review(deployment, { InterpretStatus, AggregateStatus: starting.AggregateStatus })
  expect(dropped.findings).toMatchObject([
    { operation: 'InterpretStatus', message: expect.stringContaining('readyReplicas') },
  ])
  expect((await review(deployment, { InterpretStatus, AggregateStatus: renamed })).findings).toEqual([])
})

test("mending StatefulSet's generations loses nothing", async () => {
  const { InterpretStatus, AggregateStatus } = builtInScripts.StatefulSet
  const mended = {
    InterpretStatus: InterpretStatus.replace('-- observedGeneration', 'observedGeneration'),
    AggregateStatus: AggregateStatus.replace(
      '>= (status.generation or 0)\n  end',
      '>= obj.metadata.generation\n  end',
    ),
  }
  expect((await review(targetOf('StatefulSet'), mended)).findings).toEqual([])
})

test("an installed script may supply the pods' dependencies", async () => {
  const installed = [
    { name: 'other', target: deployment, scripts: { InterpretDependency: starting.InterpretDependency } },
  ]
  const { findings } = await review(
    deployment,
    { InterpretDependency: 'function GetDependencies() return {} end' },
    { installed },
  )
  expect(findings).toEqual([])
})

test('a rule that the release lacks is not replaced', async () => {
  const { findings } = await review(
    deployment,
    { Retain: 'function Retain(desired) return desired end' },
    { release: '1.7' },
  )
  expect(findings).toEqual([])
})

test('a script that always fails was not compared', async () => {
  const { notChecked } = await review(deployment, { Retain: 'function Retain() error("no") end' })
  expect(notChecked).toMatchObject([{ id: 'not-compared', operation: 'Retain' }])
})

describe('a bundled kind', () => {
  const target = { apiVersion: 'kyverno.io/v1', kind: 'Policy' }
  const scripts = { InterpretHealth: 'function InterpretHealth() return true end' }

  test('gets a note with the file, and is not checked without it', async () => {
    const { findings, notChecked } = await review(target, scripts)

    expect(findings).toMatchObject([
      { severity: 'info', lesson: expect.stringContaining('kyverno.io/v1/Policy/customizations.yaml') },
    ])
    expect(notChecked).toMatchObject([{ id: 'bundled-not-imported' }])
  })

  test("is compared with the imported script on the user's input", async () => {
    const bundled = [
      { name: 'theirs', target, scripts: { InterpretHealth: 'function InterpretHealth() return false end' } },
    ]
    const calls = [{ operation: 'InterpretHealth', samples: noSamples, args: { observed: target } }]

    const { findings } = await review(target, scripts, { bundled, calls })

    expect(findings.map(({ severity }) => severity)).toEqual(['warning', 'info'])
  })
})
