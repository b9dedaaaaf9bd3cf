import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { validate } from '../crd/validate.ts'
import { builtInSample } from '../karmada/chain/built-in/samples.ts'
import { interpret } from '../karmada/interpret.ts'
import { runScript } from '../karmada/run.ts'
import { scaffold, scaffoldResource } from './scaffold.ts'
import { conditions, crdOf, pod, scaffolded, widget } from './testing/scaffolded.ts'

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
  ])('are read and revised at the same field of %j', async (spec, revised) => {
    const { run } = await scaffolded(widget(spec))
    expect(run('InterpretReplica').replica).toBe(4)
    expect(run('ReviseReplica', { desired: widget(spec), replicas: 9 }).revised.spec).toEqual(revised)
  })

  test('the scale subresource comes first, and its default counts', async () => {
    const spec = object({ replicas: integer, pool: object({ workers: { ...integer, default: 5 } }) })
    const scale = { specReplicasPath: '.spec.pool.workers', statusReplicasPath: '.status.workers' }
    const { run } = await scaffolded(widget({ replicas: 2 }), crdOf({ spec }, { subresources: { scale } }))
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
  ])('requirements come from %s', async (_, spec) => {
    const { run } = await scaffolded(widget({ replicas: 1, ...spec }))
    expect(run('InterpretReplica').requires).toEqual({ resourceRequest: { cpu: '1' } })
  })

  test.each([
    [{ template: pod() }, 'no replica count'],
    [{ api: { replicas: 1 }, worker: { replicas: 2 } }, '`spec.api.replicas` and `spec.worker.replicas`'],
    [{ partitions: 12, replicas: 3 }, 'No replica count'],
    [{ size: 100 }, 'No replica count'],
  ])('%j has nothing to divide', async (spec, reason) => {
    const { scripts, notes } = await scaffolded(widget(spec))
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
])('several pod templates make components', async (spec, expected) => {
  const { components } = (await scaffolded(widget(spec))).run('InterpretComponent')
  expect(components.map(({ name, replicas }) => `${name} ${replicas}`)).toEqual(expected)
  expect(components[0].replicaRequirements).toEqual({ resourceRequest: { cpu: '1' } })
})

describe('dependencies', () => {
  test('come from pods and from references, each with its namespace', async () => {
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
    expect(named((await scaffolded(widget(spec))).run('InterpretDependency'))).toEqual([
      'ConfigMap shop/a',
      'ConfigMap shop/values',
      'PersistentVolumeClaim shop/data',
      'Secret identity/oidc',
      'Secret shop/cert',
      'Secret shop/registry',
    ])
  })

  test('come from references that name their kind, and from lists of names', async () => {
    const spec = {
      workloadRef: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'web' },
      issuerRef: { group: 'example.io', kind: 'Issuer', name: 'ca' },
      scaleTargetRef: { apiVersion: 'apps/v1', kind: 'StatefulSet', name: 'db' },
      secretsToMount: ['one', 'two'],
      secretKeys: ['password'],
    }
    const { dependencies } = (await scaffolded(widget(spec))).run('InterpretDependency')
    expect(dependencies.map(({ apiVersion, kind, name }) => `${apiVersion} ${kind} ${name}`)).toEqual([
      'apps/v1 Deployment web',
      'example.io/v1 Issuer ca',
      'v1 Secret one',
      'v1 Secret two',
    ])
  })

  test('are not sought for a cluster-scoped object, nor in a map that could hold any key', async () => {
    const stored = { ...widget({ secretName: 's' }), metadata: { name: 'w', uid: '1' } }
    const plugins = { type: 'object', additionalProperties: { type: 'array', items: text } }

    expect((await scaffolded(stored)).scripts).toEqual({})
    expect((await scaffolded(undefined, crdOf({ spec: object({ plugins }) }))).scripts).toEqual({})
  })

  test('confidential values and other kinds are not taken for references', async () => {
    const spec = {
      clientSecret: 'hunter2',
      secretKey: 'key',
      secretStoreRef: { name: 's' },
      externalSecretName: 'e',
    }
    expect((await scaffolded(widget(spec))).scripts.InterpretDependency).toBeUndefined()
  })
})

test('Retain keeps what a member assigns, and no switch that the template could then never unset', async () => {
  const { run } = await scaffolded(widget({ suspend: true, paused: true, volumeName: 'a' }))
  const observed = widget({ suspend: true, paused: true, volumeName: 'b' })
  const kept = (spec) => run('Retain', { desired: widget(spec), observed }).retained.spec
  expect(kept({ url: 'x' })).toEqual({ url: 'x', volumeName: 'b' })
  expect(kept({ volumeName: 'a' })).toEqual({ volumeName: 'a' })
})

test('components and ReviseReplica are never written together', async () => {
  const parts = widget({ replicas: 2, leader: { template: pod() }, worker: { template: pod() } })
  const written = async (choices) => Object.keys((await scaffolded(parts, undefined, choices)).scripts)

  expect(await written()).toEqual(['InterpretReplica', 'ReviseReplica', 'InterpretDependency'])
  expect(await written({ 'Replicas: The count to divide is': 'none' })).toEqual([
    'InterpretComponent',
    'InterpretDependency',
  ])
})

describe('only what the chain lacks', () => {
  test.each([
    ['apps/v1', 'Deployment', []],
    ['v1', 'Pod', []],
    ['batch/v1', 'Job', ['InterpretHealth']],
  ])('is written for %s %s', async (apiVersion, kind, written) => {
    const object = {
      ...builtInSample({ apiVersion, kind }),
      ...(kind === 'Job' && { status: conditions({ Complete: true }) }),
    }
    expect(Object.keys((await scaffolded(object)).scripts)).toEqual(written)
  })

  test('is written for a bundled kind, if its scripts are kept', async () => {
    const policy = { ...widget({}, conditions({ Ready: true }), 'Policy'), apiVersion: 'kyverno.io/v1' }
    const { scripts, decisions } = await scaffolded(policy)
    const { id } = decisions.find(({ topic }) => topic === 'Chain')

    expect(Object.keys(scripts)).toContain('InterpretHealth')
    expect((await scaffolded(policy, undefined, { [id]: 'are kept' })).scripts).toEqual({})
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
  const { decisions } = await scaffolded(object)
  for (const index of [0, 1, 2, 3, 4, 5]) {
    const choices = Object.fromEntries(
      decisions.map(({ id, options }) => [id, options[index % options.length]]),
    )
    for (const script of Object.values((await scaffolded(object, undefined, choices)).scripts)) {
      const names = [...script.matchAll(/local function (\w+)/g)].map(([, name]) => name)
      expect(names.filter((name) => script.split(`${name}(`).length < 3)).toEqual([])
    }
  }
})

test('a CRD alone gives samples that it accepts, and scripts that fit them', async () => {
  const list = {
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
    { spec, status: object({ conditions: list, readyReplicas: integer }) },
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
  expect(Object.keys(scripts)).toHaveLength(5)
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
      const { scripts } = (await scaffoldResource({ object: JSON.stringify(resource) })).draft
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
