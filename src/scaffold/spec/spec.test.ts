import { describe, expect, test } from 'vitest'
import { crdOf, drafted, integer, object, pod, scaffolded, text, widget } from '../testing/scaffolded.ts'

const named = ({ dependencies }) =>
  dependencies.map(({ kind, namespace, name }) => `${kind} ${namespace}/${name}`)

describe('replicas', () => {
  test('spec.replicas beside a pod template is read and revised unasked', async () => {
    const { run } = await scaffolded(widget({ replicas: 4, template: pod() }))
    const desired = widget({ replicas: 4 })

    expect(run('InterpretReplica').replica).toBe(4)
    expect(run('ReviseReplica', { desired, replicas: 9 }).revised.spec).toEqual({ replicas: 9 })
  })

  test.each([
    ['spec.replicas', { replicas: 4 }],
    ['spec.instances', { instances: 4, template: pod() }],
    ['spec.fallback.replicas', { fallback: { replicas: 4 } }],
    ['spec.replicas', { replicas: 4, containers: pod().spec.containers }],
    ['spec.replicas', { replicas: 4, template: pod(), storage: { size: '1Gi' } }],
    ['spec.replicas', { replicas: 4, override: { statefulSet: { spec: { template: pod() } } } }],
  ])('%s is only offered: %#', async (path, spec) => {
    const { scripts, decisions } = await drafted(widget(spec))
    const { run } = await drafted(widget(spec), undefined, { divide: path })
    const { revised } = run('ReviseReplica', { desired: widget(spec), replicas: 9 })

    expect([scripts.InterpretReplica, scripts.ReviseReplica]).toEqual([undefined, undefined])
    expect(decisions.find(({ id }) => id === 'divide')).toMatchObject({ chosen: 'none', isKey: true })
    expect([run('InterpretReplica'), run('InterpretReplica', { desired: revised })]).toMatchObject([
      { replica: 4 },
      { replica: 9 },
    ])
  })

  test('the scale subresource is offered first, and its default counts', async () => {
    const spec = object({ replicas: integer, pool: object({ workers: { ...integer, default: 5 } }) })
    const scale = { specReplicasPath: '.spec.pool.workers', statusReplicasPath: '.status.workers' }
    const desired = widget({ replicas: 2 })
    const { run, decisions } = await drafted(desired, crdOf({ spec }, { subresources: { scale } }), {
      divide: 'spec.pool.workers',
    })

    expect(decisions[0].options).toEqual(['none', 'spec.pool.workers', 'spec.replicas'])
    expect(run('InterpretReplica').replica).toBe(5)
    expect(run('ReviseReplica', { desired, replicas: 9 }).revised.spec).toEqual({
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
    const { run } = await drafted(widget({ replicas: 1, ...spec }), undefined, { divide: 'spec.replicas' })
    expect(run('InterpretReplica').requires).toEqual({ resourceRequest: { cpu: '1' } })
  })

  test('of nested templates, the one that asks for most gives the requirements', async () => {
    const limits = { cpu: '4', 'example.com/gpu': '8' }
    const worker = { spec: { containers: [{ name: 'c', image: 'i', resources: { limits } }] } }
    const { run, remarks } = await scaffolded(
      widget({ replicas: 2, group: { size: 4, worker, leader: pod() } }),
    )

    expect(run('InterpretReplica')).toEqual({ replica: 2, requires: { resourceRequest: limits } })
    expect(remarks).toEqual([expect.stringContaining('A replica may be several pods')])
  })

  test.each([[{ template: pod() }], [{ port: 80 }]])('%j has nothing to divide', async (spec) => {
    const { written, decisions } = await drafted(widget(spec))

    expect(written.InterpretReplica.note).toContain('No replica count')
    expect(decisions).toEqual([])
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
  [{ jobs: [{ replicas: 2, template: { spec: { parallelism: 3, template: pod() } } }] }, ['job 6']],
  [
    {
      sets: [
        { name: 'main', template: pod() },
        { name: 'main', template: pod() },
      ],
    },
    ['main 1', 'main-2 1'],
  ],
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

  test('come from each selector of a key, and from a reference whose CRD names its kind', async () => {
    const selector = object({ name: text, key: text })
    const kind = { ...text, description: 'Kind of the resource. Defaults to Login.' }
    const crd = crdOf({
      spec: object({ backup: object({ accessKeyId: selector }), loginRef: object({ name: text, kind }) }),
    })
    const spec = { backup: { accessKeyId: { name: 'aws', key: 'ID' } }, loginRef: { name: 'broker' } }

    expect((await scaffolded(widget(spec), crd)).run('InterpretDependency').dependencies).toEqual([
      { apiVersion: 'example.io/v1', kind: 'Login', namespace: 'shop', name: 'broker' },
      { apiVersion: 'v1', kind: 'Secret', namespace: 'shop', name: 'aws' },
    ])
  })

  test('that cannot be followed are named', async () => {
    const spec = { loginRef: { name: 'a' }, vaultRef: 'b', sourceRef: { kind: 'Bucket', name: 'c' } }
    const { written } = await drafted(widget(spec))

    expect(written.InterpretDependency.note).toBe('No reference is followed.')
    expect(written.InterpretDependency.remark).toContain(
      '`spec.loginRef`, `spec.vaultRef` and `spec.sourceRef` is not propagated',
    )
  })

  test('are not sought for a cluster-scoped object, nor in a map that could hold any key', async () => {
    const stored = { ...widget({ secretName: 's' }), metadata: { name: 'w', uid: '1' } }
    const plugins = { type: 'object', additionalProperties: { type: 'array', items: text } }

    expect((await drafted(stored)).scripts).toEqual({})
    expect((await drafted(undefined, crdOf({ spec: object({ plugins }) }))).scripts).toEqual({})
  })

  test('confidential values and other kinds are not taken for references', async () => {
    const spec = {
      clientSecret: 'hunter2',
      secretKey: 'key',
      secretStoreRef: { name: 's' },
      externalSecretName: 'e',
    }
    expect((await drafted(widget(spec))).scripts.InterpretDependency).toBeUndefined()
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
  const written = async (choices) => Object.keys((await drafted(parts, undefined, choices)).scripts)

  expect(await written()).toEqual(['InterpretReplica', 'ReviseReplica', 'InterpretDependency'])
  expect(await written({ divide: 'none' })).toEqual(['InterpretComponent', 'InterpretDependency'])
})
