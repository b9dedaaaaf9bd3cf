import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { validate } from '../crd/index.ts'
import { interpret } from '../karmada/interpret.ts'
import { runScript } from '../karmada/run.ts'
import { scaffold, scaffoldResource } from './scaffold.ts'
import { crdOf, pod, scaffolded, widget } from './testing/scaffolded.ts'

const object = (properties, required) => ({ type: 'object', properties, required })
const text = { type: 'string' }
const integer = { type: 'integer' }
const named = ({ dependencies }) =>
  dependencies.map(({ kind, namespace, name }) => `${kind} ${namespace}/${name}`)

describe('replicas', () => {
  test.each([
    [
      { replicas: 4, template: pod() },
      { replicas: 9, template: pod() },
    ],
    [{ instances: 4 }, { instances: 9 }],
    [{ server: { replicas: 4 } }, { server: { replicas: 9 } }],
  ])('are read and revised at the same field of %j', (spec, revised) => {
    const { run } = scaffolded(widget(spec))
    expect(run('InterpretReplica').replica).toBe(4)
    expect(run('ReviseReplica', { desired: widget(spec), replicas: 9 }).revised.spec).toEqual(revised)
  })

  test('the scale subresource comes first, and its default counts', () => {
    const spec = object({ replicas: integer, pool: object({ workers: { ...integer, default: 5 } }) })
    const scale = { specReplicasPath: '.spec.pool.workers', statusReplicasPath: '.status.workers' }
    const { run } = scaffolded(widget({ replicas: 2 }), crdOf({ spec }, { subresources: { scale } }))
    expect(run('InterpretReplica').replica).toBe(5)
    expect(run('ReviseReplica', { desired: widget({ replicas: 2 }), replicas: 9 }).revised.spec).toEqual({
      replicas: 2,
      pool: { workers: 9 },
    })
  })

  test.each([
    ['a pod template', { template: pod() }],
    ['a template with fields of its own', { template: pod({ timeoutSeconds: 30 }) }],
    ['a bare pod spec', pod().spec],
    ['resources', { resources: { requests: { cpu: '1' } } }],
  ])('requirements come from %s', (_, spec) => {
    const { run } = scaffolded(widget({ replicas: 1, ...spec }))
    expect(run('InterpretReplica').requires).toEqual({ resourceRequest: { cpu: '1' } })
  })

  test.each([
    [{ template: pod() }, 'no replica count'],
    [{ api: { replicas: 1 }, worker: { replicas: 2 } }, '`spec.api.replicas` and `spec.worker.replicas`'],
    [{ partitions: 12, replicas: 3 }, 'No replica count'],
    [{ size: 100 }, 'No replica count'],
  ])('%j has nothing to divide', (spec, reason) => {
    const { scripts, notes } = scaffolded(widget(spec))
    expect([scripts.InterpretReplica, scripts.ReviseReplica]).toEqual([undefined, undefined])
    expect(notes.InterpretReplica).toContain(reason)
  })
})

test.each([
  [
    {
      headGroupSpec: { template: pod() },
      workerGroupSpecs: [{ groupName: 'gpu', replicas: 3, template: pod() }],
    },
    ['head 1', 'gpu 3'],
  ],
  [
    { replicaSpecs: { Worker: { replicas: 4, template: pod() }, PS: { template: pod() } } },
    ['ps 1', 'worker 4'],
  ],
  [{ jobs: [{ replicas: 2, template: { spec: { parallelism: 3, template: pod() } } }] }, ['job-1 6']],
])('several pod templates make components', (spec, expected) => {
  const { components } = scaffolded(widget(spec)).run('InterpretComponent')
  expect(components.map(({ name, replicas }) => `${name} ${replicas}`)).toEqual(expected)
  expect(components[0].replicaRequirements).toEqual({ resourceRequest: { cpu: '1' } })
})

describe('dependencies', () => {
  test('come from pods and from references, each with its namespace', () => {
    const spec = {
      template: pod({ volumes: [{ name: 'v', persistentVolumeClaim: { claimName: 'data' } }] }),
      tls: { secretName: 'cert' },
      auth: { oidc: { secretRef: { name: 'oidc', namespace: 'identity' } } },
      sources: [{ configMapRef: { name: 'a' } }, { url: 'x' }],
      valuesFrom: [
        { kind: 'ConfigMap', name: 'values' },
        { kind: 'Bucket', name: 'b' },
      ],
      pullSecrets: ['registry'],
    }
    expect(named(scaffolded(widget(spec)).run('InterpretDependency'))).toEqual([
      'ConfigMap shop/a',
      'ConfigMap shop/values',
      'PersistentVolumeClaim shop/data',
      'Secret identity/oidc',
      'Secret shop/cert',
      'Secret shop/registry',
    ])
  })

  test('confidential values and other kinds are not taken for references', () => {
    const spec = {
      clientSecret: 'hunter2',
      secretKey: 'key',
      secretStoreRef: { name: 's' },
      externalSecretName: 'e',
    }
    expect(scaffolded(widget(spec)).scripts.InterpretDependency).toBeUndefined()
  })
})

test('Retain keeps a member’s field only while the template does not set it', () => {
  const { run } = scaffolded(widget({ suspend: false, url: 'x' }))
  const kept = (spec) =>
    run('Retain', { desired: widget(spec), observed: widget({ suspend: true }) }).retained.spec
  expect(kept({ url: 'x' })).toEqual({ url: 'x', suspend: true })
  expect(kept({ suspend: false })).toEqual({ suspend: false })
})

test('a CRD alone gives samples that it accepts, and scripts that fit them', async () => {
  const conditions = {
    type: 'array',
    items: object({ type: text, status: text, observedGeneration: integer }),
  }
  const spec = object(
    {
      replicas: { ...integer, maximum: 2 },
      class: { ...text, pattern: '^[A-Z]' },
      secretRef: object({ name: text, key: text }, ['key']),
    },
    ['class'],
  )
  const crd = crdOf(
    { spec, status: object({ conditions, readyReplicas: integer }) },
    {
      additionalPrinterColumns: [
        { name: 'Up', type: 'string', jsonPath: '.status.conditions[?(@.type=="Established")].status' },
      ],
    },
  )
  const { samples, scripts, notes, cases } = scaffolded(undefined, crd)
  for (const sample of [samples.desired, samples.observed]) {
    expect(await validate({ crd: JSON.stringify(crd), object: sample })).toMatchObject({ warnings: [] })
  }
  expect(notes.InterpretHealth).toContain('`Established`')
  expect(Object.keys(scripts)).toHaveLength(6)
  expect(
    cases.filter(({ operation }) => operation === 'InterpretHealth').map(({ expected }) => expected.trim()),
  ).toEqual([true, false, false, false].map((healthy) => `healthy: ${healthy}`))
})

test('odd keys and values stay text in the Lua', () => {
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
  fc.assert(
    fc.property(fc.string({ unit: 'grapheme', minLength: 1 }), (key) => {
      const phase = `Ready "${key.replace(/[a-z]/gi, '')}`
      const resource = widget({ [key]: [{ [key]: { secretName: 'found' } }] }, { phase })
      const { scripts } = scaffoldResource({ object: JSON.stringify(resource) }).draft
      const run = (operation) => runScript(operation, scripts[operation], { desired: resource }).results
      expect(named(run('InterpretDependency'))).toEqual(['Secret shop/found'])
      expect(run('InterpretHealth')).toEqual({ healthy: true })
    }),
    { seed: 8, numRuns: 40, examples: odd.map((key) => [key]) },
  )
})

test('any spec and status give a scaffold, never an exception', () => {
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
    'suspend',
  )
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 4 },
      fc.constantFrom(null, 1, true, 'Ready', ''),
      fc.array(tie('value'), { maxLength: 2 }),
      fc.dictionary(key, tie('value')),
    ),
  }))
  fc.assert(
    fc.property(
      value,
      value,
      (spec, status) => 'draft' in scaffoldResource({ object: JSON.stringify(widget(spec, status)) }),
    ),
    { seed: 8, numRuns: 150 },
  )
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
    const items = [{ apiVersion: 'v1', kind: 'Secret' }, crdOf({}), JSON.parse(resource)]
    const { customization, remarks } = await scaffold({
      object: JSON.stringify({ apiVersion: 'v1', kind: 'List', items }),
    })
    expect(customization).toContain('kind: Widget')
    expect(remarks).toEqual([expect.stringContaining('1 other document')])
  })

  test.each([
    [{ object: '' }, /Paste an object/],
    [{ object: 'a: [' }, /line 1/],
    [{ object: 'kind: Widget' }, /no `apiVersion`/],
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
