import { describe, expect, test } from 'vitest'
import { builtInKind } from '../../resource/built-in/kinds.ts'
import { interpret } from '../interpret.ts'
import { operationNames, operations } from '../operations.ts'
import { rules } from './built-in/rules.ts'
import { loadChain } from './chain.ts'
import { builtInTargets, shippedSince } from './kinds.ts'

const sample = (kind, changes) => ({
  ...builtInKind(builtInTargets.find((each) => each.kind === kind)).typical,
  ...changes,
})
const cloneSet = { apiVersion: 'apps.kruise.io/v1alpha1', kind: 'CloneSet', metadata: { name: 'web' } }
const widget = { apiVersion: 'example.io/v1', kind: 'Widget', metadata: { name: 'web' } }

const customization = ({ apiVersion, kind }, operation, luaScript, name = 'mine') =>
  JSON.stringify({
    apiVersion: 'config.karmada.io/v1alpha1',
    kind: 'ResourceInterpreterCustomization',
    metadata: { name },
    spec: { target: { apiVersion, kind }, customizations: { [operations[operation].field]: { luaScript } } },
  })

const ask = (operation, object, more) =>
  interpret({ chain: true, operation, desired: JSON.stringify(object), ...more })

test.each(builtInTargets)(
  '$kind has the rules that the table dates, and they change no input',
  async (target) => {
    const dated = operationNames.filter((operation) => shippedSince('built-in', target, operation))
    const chain = await loadChain({ customizations: [] }, target)
    const object = builtInKind(target).typical
    const args = {
      desired: object,
      observed: object,
      items: [{ clusterName: 'east', status: object.status }],
    }
    const before = structuredClone(args)

    expect(Object.keys(rules[target.kind]).sort()).toEqual(dated.toSorted())
    expect(dated.map((operation) => chain.call(operation, args).error)).toEqual(dated.map(() => undefined))
    expect(args).toEqual(before)
  },
)

test.each(builtInTargets)('a malformed $kind gets an answer or an error', async (target) => {
  const chain = await loadChain({ customizations: [] }, target)
  for (const junk of [null, 'text', 7, [null], { template: [], containers: [null, 3], replicas: 'x' }]) {
    const object = { ...target, spec: junk, status: junk, secrets: junk }
    for (const operation of operationNames) {
      const args = { desired: object, observed: object, items: [{ clusterName: 'east', status: junk }] }
      const { results, error } = chain.call(operation, args)
      expect(results ?? error.message).toBeTruthy()
    }
  }
})

describe('a bundled kind', () => {
  const bundled = customization(
    cloneSet,
    'InterpretHealth',
    'function InterpretHealth() return false end',
    'theirs',
  )

  test('is not checked without its script, and never gets the default', async () => {
    const answer = await ask('InterpretHealth', cloneSet)
    expect(answer).toMatchObject({ source: 'bundled', stage: 'not-checked' })
    expect(answer.results).toBeUndefined()
  })

  test('runs the imported script, below an installed one', async () => {
    const customizations = customization(
      cloneSet,
      'InterpretHealth',
      'function InterpretHealth() return true end',
    )
    expect(await ask('InterpretHealth', cloneSet, { bundled })).toMatchObject({
      source: 'bundled',
      results: { healthy: false },
    })
    expect(await ask('InterpretHealth', cloneSet, { bundled, customizations })).toMatchObject({
      source: 'customization',
      customization: 'mine',
      results: { healthy: true },
    })
  })

  test('gets the default for an operation that is not bundled, or before its release', async () => {
    expect((await ask('Retain', cloneSet, { observed: JSON.stringify(cloneSet) })).source).toBe('default')
    expect((await ask('InterpretHealth', cloneSet, { bundled, release: '1.5' })).source).toBe('default')
  })
})

test('a webhook is named for the operations that no script takes first', async () => {
  const rule = { operations: ['*'], apiGroups: ['example.io'], apiVersions: ['*'], kinds: ['Widget'] }
  const webhook = JSON.stringify({
    apiVersion: 'config.karmada.io/v1alpha1',
    kind: 'ResourceInterpreterWebhookConfiguration',
    metadata: { name: 'hooks' },
    webhooks: [{ name: 'widgets.example.io', rules: [rule] }],
  })
  const customizations = `${webhook}\n---\n${customization(widget, 'InterpretHealth', 'function InterpretHealth() return true end')}`

  expect((await ask('InterpretReplica', widget, { customizations })).warnings).toEqual([
    expect.stringContaining('hooks/widgets.example.io'),
  ])
  expect((await ask('InterpretHealth', widget, { customizations })).warnings).toEqual([])
  expect((await ask('InterpretReplica', sample('Job'), { customizations })).warnings).toEqual([])
})

describe('by release', () => {
  const items = (...statuses) => ({
    status: JSON.stringify(statuses.map((status, i) => ({ clusterName: `m${i}`, status }))),
  })
  const script = (operation, source) => ({ customizations: customization(widget, operation, source) })
  const revising = script('ReviseReplica', 'function ReviseReplica(obj) return obj end')
  const replica = (body) => script('InterpretReplica', `function GetReplicas() return ${body} end`)
  const done = { conditions: ['Complete', 'SuccessCriteriaMet'].map((type) => ({ type, status: 'True' })) }
  const status = ({ results }) => results.aggregatedStatus.status
  const failed = ({ error }) => error !== undefined
  const at = '2026-01-05T08:00:00Z'

  // What changes, the call, what to look at, then the last release before and the first after with their answers.
  test.each([
    [
      'a rule arrives',
      ['InterpretReplica', sample('Pod')],
      ({ source }) => source,
      ['1.6', 'default'],
      ['1.7', 'built-in'],
    ],
    [
      'no health rule',
      ['InterpretHealth', widget],
      ({ results }) => results.healthy,
      ['1.11', null],
      ['1.12', true],
    ],
    [
      'completions cap a Job',
      ['InterpretReplica', sample('Job', { spec: { parallelism: 5, completions: 2 } })],
      ({ results }) => results.replica,
      ['1.9.3', 5],
      ['1.9.4', 2],
    ],
    [
      'the generation annotation',
      ['InterpretStatus', sample('Deployment', { metadata: {} })],
      failed,
      ['1.10', false],
      ['1.11', true],
    ],
    [
      'claim templates',
      [
        'InterpretDependency',
        sample('StatefulSet', {
          spec: { ...sample('StatefulSet').spec, volumeClaimTemplates: [{ metadata: { name: 'uploads' } }] },
        }),
      ],
      ({ results }) => results.dependencies.some(({ name }) => name === 'uploads'),
      ['1.11.1', true],
      ['1.11.2', false],
    ],
    [
      'addresses',
      ['AggregateStatus', sample('Service'), items(sample('Service').status, sample('Service').status)],
      (answer) => status(answer).loadBalancer.ingress.map(({ hostname }) => hostname),
      ['1.13', ['m0', 'm1']],
      ['1.14', [undefined]],
    ],
    [
      'pull secrets',
      [
        'Retain',
        sample('ServiceAccount', { imagePullSecrets: [] }),
        { observed: JSON.stringify(sample('ServiceAccount')) },
      ],
      ({ results }) => results.retained.imagePullSecrets.length,
      ['1.14', 0],
      ['1.15', 1],
    ],
    [
      'success criteria',
      ['AggregateStatus', sample('Job'), items(done)],
      (answer) => status(answer).conditions.length,
      ['1.15.2', 1],
      ['1.15.3', 2],
    ],
    [
      'start time',
      ['AggregateStatus', sample('Job', { status: {} }), items({ startTime: at }, {})],
      (answer) => status(answer).startTime,
      ['1.16.2', at],
      ['1.16.3', undefined],
    ],
    [
      'empty tables',
      ['ReviseReplica', { ...widget, spec: { a: {}, b: [], c: 1 } }, revising],
      ({ results }) => results.revised.spec,
      ['1.9', { c: 1 }],
      ['1.10', { a: {}, b: [], c: 1 }],
    ],
    [
      'dotted keys',
      ['ReviseReplica', { ...widget, spec: { 'a.b': {} } }, revising],
      ({ results }) => results.revised.spec,
      ['1.15.0', { 'a.b': [], a: { b: {} } }],
      ['1.15.1', { 'a.b': {} }],
    ],
    [
      'validation',
      [
        'InterpretDependency',
        widget,
        script('InterpretDependency', 'function GetDependencies() return {{ kind = "Secret" }} end'),
      ],
      failed,
      ['1.9', false],
      ['1.10', true],
    ],
    [
      'math',
      ['InterpretReplica', widget, replica('math.floor(1.5)')],
      failed,
      ['1.5.0', true],
      ['1.5.1', false],
    ],
    [
      'a kube function',
      ['InterpretReplica', widget, replica('require("kube").getResourceQuantity("2")')],
      failed,
      ['1.10', true],
      ['1.11', false],
    ],
    [
      'a refused function',
      ['InterpretReplica', widget, replica('#("a"):rep(2)')],
      ({ error }) => error.startsWith('Not checked'),
      ['1.12', true],
      ['1.13', false],
    ],
  ])('%s', async (_, [operation, object, more], look, ...answers) => {
    for (const [release, wanted] of answers) {
      expect(look(await ask(operation, object, { ...more, release }))).toEqual(wanted)
    }
  })

  test.each(['1.3', '2.0', 1.12, 'latest'])('%s is refused', async (release) => {
    expect(await ask('InterpretHealth', widget, { release })).toMatchObject({ stage: 'input' })
  })
})
