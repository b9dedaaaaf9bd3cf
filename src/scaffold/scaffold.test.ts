import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { validate } from '../crd/testing/server.ts'
import { writeCases } from '../karmada/cases/write.ts'
import { interpret } from '../karmada/interpret.ts'
import { runScript } from '../karmada/run.ts'
import { builtInKind } from '../resource/built-in/kinds.ts'
import { scaffold, scaffoldResource } from './scaffold.ts'
import {
  conditionList,
  conditions,
  crdOf,
  drafted,
  integer,
  object,
  pod,
  scaffolded,
  text,
  widget,
} from './testing/scaffolded.ts'

const named = ({ dependencies }) =>
  dependencies.map(({ kind, namespace, name }) => `${kind} ${namespace}/${name}`)

describe('only what the chain lacks', () => {
  test.each([
    ['apps/v1', 'Deployment', []],
    ['v1', 'Pod', []],
    ['batch/v1', 'Job', ['InterpretHealth']],
  ])('is written for %s %s', async (apiVersion, kind, written) => {
    const object = {
      ...builtInKind({ apiVersion, kind }).typical,
      ...(kind === 'Job' && { status: conditions({ Complete: true }) }),
    }
    expect(Object.keys((await scaffolded(object)).scripts)).toEqual(written)
  })

  test('is written for a bundled kind, if its scripts are kept', async () => {
    const policy = { ...widget({}, conditions({ Ready: true }), 'Policy'), apiVersion: 'kyverno.io/v1' }
    const { scripts, decisions } = await scaffolded(policy)
    const { id } = decisions.find(({ topic }) => topic === 'Chain')

    expect(Object.keys(scripts)).toContain('InterpretHealth')
    expect((await scaffolded(policy, undefined, { [id]: 'keep' })).scripts).toEqual({})
  })
})

test('every option of every decision gives scripts that run, with no helper left uncalled', async () => {
  const status = {
    phase: 'Running',
    readyReplicas: 2,
    ready: true,
    startTime: '2026-01-05T08:00:00Z',
    hosts: ['a'],
    ...conditions({ Ready: true }),
  }
  const object = widget({ replicas: 2, port: 80, secretName: 's', nodeName: 'n' }, status)
  const { decisions } = await drafted(object)
  for (const index of [0, 1, 2, 3, 4, 5]) {
    const choices = Object.fromEntries(
      decisions.map(({ id, options }) => [id, options[index % options.length]]),
    )
    for (const [operation, script] of Object.entries((await drafted(object, undefined, choices)).scripts)) {
      const args = { desired: object, observed: object, items: [{ clusterName: 'a', status }], replicas: 1 }
      expect(runScript(operation, script, args).error).toBeUndefined()
      const names = [...script.matchAll(/local function (\w+)/g)].map(([, name]) => name)
      expect(names.filter((name) => script.split(`${name}(`).length < 3)).toEqual([])
    }
  }
})

test('a CRD alone gives samples that it accepts, and scripts that fit them', async () => {
  const spec = object(
    {
      replicas: { ...integer, maximum: 2 },
      class: { ...text, pattern: '^[A-Z]' },
      secretRef: object({ name: text, key: text }, ['key']),
    },
    ['class'],
  )
  const crd = crdOf(
    { spec, status: object({ conditions: conditionList, readyReplicas: integer }) },
    {
      subresources: { status: {} },
      additionalPrinterColumns: [
        { name: 'Up', type: 'string', jsonPath: '.status.conditions[?(@.type=="Established")].status' },
      ],
    },
  )
  const { samples, scripts, cases } = await scaffolded(undefined, crd)
  for (const sample of [samples.desired, samples.observed]) {
    expect(await validate({ crd: JSON.stringify(crd), object: sample })).toMatchObject({ warnings: [] })
  }
  expect(scripts.InterpretHealth).toContain('"Established"')
  expect(Object.keys(scripts)).toHaveLength(3)
  expect(
    cases.filter(({ operation }) => operation === 'InterpretHealth').map(({ expected }) => expected.trim()),
  ).toEqual([true, false, false, false].map((healthy) => `healthy: ${healthy}`))
})

test('odd keys and values stay text in the Lua', async () => {
  const odd = [
    '__proto__',
    'constructor',
    'end',
    'a"]) error("x',
    'a\\',
    'a\n--',
    '\u2028é\u00001',
    'get(',
    'types',
    'refs',
  ]
  await fc.assert(
    fc.asyncProperty(fc.string({ unit: 'grapheme', minLength: 1 }), async (key) => {
      const phase = `Ready "${key.replace(/[a-z]/gi, '')}`
      const resource = widget({ [key]: [{ [key]: { secretName: 'found' } }] }, { phase })
      const { scripts } = await drafted(resource)
      const run = (operation) => runScript(operation, scripts[operation], { desired: resource }).results
      expect(named(run('InterpretDependency'))).toEqual(['Secret shop/found'])
      expect(run('InterpretHealth')).toEqual({ healthy: true })
    }),
    { seed: 8, numRuns: 40, examples: odd.map((key) => [key]) },
  )
})

test('any spec and status give a scaffold, never an exception', async () => {
  const key = fc.constantFrom(
    'replicas',
    'template',
    'spec',
    'containers',
    'secretRef',
    'name',
    'conditions',
    'type',
    'status',
    'phase',
    'observedGeneration',
    'toString',
    'readyReplicas',
    'volumeName',
  )
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 4 },
      fc.constantFrom(null, 1, true, 'Ready', ''),
      fc.array(tie('value'), { maxLength: 2 }),
      fc.dictionary(key, tie('value')),
    ),
  }))
  await fc.assert(
    fc.asyncProperty(
      value,
      value,
      async (spec, status) =>
        'draft' in (await scaffoldResource({ object: JSON.stringify(widget(spec, status)) })),
    ),
    { seed: 8, numRuns: 15 },
  )
})

describe('the cases', () => {
  const many = (prefix, value) =>
    Object.fromEntries(Array.from({ length: 60 }, (_, i) => [`${prefix}${i}`, value]))
  const bulky = (phase) =>
    widget(
      { replicas: 2, template: pod({ hostname: 'unread' }), settings: many('option', 'unread') },
      { phase, readyReplicas: 2, observedGeneration: 3, ...many('detail', 'x') },
    )

  test('hold only what the scripts read, fit in 400 lines and include a healthy object', async () => {
    const { cases } = await scaffolded(['Failed', 'Running', ...Array(18).fill('Pending')].map(bulky))
    const written = writeCases(cases)

    expect(written.split('\n').length).toBeLessThanOrEqual(400)
    expect(written).not.toContain('unread')
    expect(new Set(cases.map(({ operation }) => operation)).size).toBe(6)
    expect(cases.filter(({ name }) => /healthy/.test(name))).toEqual([])
    expect(cases.find(({ name }) => name === 'w (2), as given').expected).toBe('healthy: true\n')
  })
})

describe('the review', () => {
  test('leaves out a script that fails on the object, and says so', async () => {
    const objects = [
      widget({ tls: { secretName: 'a' } }, { phase: 'Failed' }),
      widget({ tls: true }, { phase: 'Ready' }),
    ]
    const { draft, remarks } = await scaffoldResource({
      object: objects.map((each) => JSON.stringify(each)).join('\n---\n'),
    })

    expect(Object.keys(draft.scripts)).toEqual(['InterpretHealth', 'AggregateStatus'])
    expect(remarks).toEqual([expect.stringContaining('InterpretDependency was left out after the review')])
  })

  test('names an object that its CRD would refuse, and still goes by it', async () => {
    const crd = JSON.stringify(
      crdOf({
        status: object(
          { phase: { ...text, enum: ['Ready'] }, since: text, mode: { ...text, default: 'a' } },
          ['mode'],
        ),
      }),
    )
    const remarksFor = async (status) =>
      (await scaffoldResource({ object: JSON.stringify(widget(undefined, status)), crd })).remarks

    expect(await remarksFor({ phase: 'Ready', since: null })).toEqual([])
    expect((await remarksFor({ phase: 'Running' }))[0]).toContain(
      'The CRD would refuse `w` at `status.phase`',
    )
  })

  test('keeps what the user chose, and names its fault', async () => {
    const object = JSON.stringify(widget({}, { phase: 'Ready', observedGeneration: 3 }))
    const { draft, remarks } = await scaffoldResource({
      object,
      choices: { 'health:status.observedGeneration': 'ignore' },
    })

    expect(draft.scripts.InterpretHealth).toContain('"Ready"')
    expect(remarks).toEqual([expect.stringContaining('The review finds a fault in InterpretHealth')])
  })
})

describe('the public call', () => {
  const resource = JSON.stringify(widget({}, { phase: 'Ready' }))

  test('gives YAML that can be interpreted', async () => {
    const { customization } = await scaffold({ object: resource })
    expect(customization).toContain('name: widget.example.io')
    const { results } = await interpret({
      customizations: customization,
      operation: 'InterpretHealth',
      observed: resource,
    })
    expect(results).toEqual({ healthy: true })
  })

  test('takes the object that the CRD defines from a mixed List', async () => {
    const items = [
      { apiVersion: 'v1', kind: 'Secret' },
      crdOf({ status: object({ phase: text }) }),
      JSON.parse(resource),
    ]
    const { customization, remarks } = await scaffold({
      object: JSON.stringify({ apiVersion: 'v1', kind: 'List', items }),
    })
    expect(customization).toContain('kind: Widget')
    expect(remarks).toEqual([expect.stringContaining('1 other document')])
  })

  test.each([
    [{ object: '' }, /Paste an object/],
    [{ object: 'a: [' }, /line 1/],
    [{ object: 'kind: Widget' }, /`apiVersion`/],
    [{ object: 'hello' }, /not a Kubernetes object/],
    [{ object: 7 }, /must be the text/],
    [{ object: JSON.stringify(widget({ ...Array(5000).fill(1) })) }, /more than 5000 different fields/],
    [{ object: resource, crd: resource }, /no document of kind CustomResourceDefinition/],
    [
      { object: resource.replace('/v1', '/v2'), crd: JSON.stringify(crdOf({})) },
      /v2 Widget`, but the CRD defines `example.io\/v1/,
    ],
  ])('names the cause when it cannot: %#', async (request, message) => {
    expect((await scaffold(request)).error).toMatch(message)
  })
})
