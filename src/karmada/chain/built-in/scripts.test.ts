import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { getIn, isObject, withIn } from '../../../kube/json.ts'
import { builtInKind } from '../../../resource/built-in/kinds.ts'
import { operationNames } from '../../operations.ts'
import { uniteDependencies } from '../../results/dependencies.ts'
import { runScript } from '../../run.ts'
import { loadChain } from '../chain.ts'
import { builtInTargets } from '../kinds.ts'
import { rules } from './rules.ts'
import { builtInScripts, builtInScriptsFor } from './scripts.ts'
import { countsOf } from './status.ts'

const maybe = (...values) => fc.constantFrom(undefined, ...values)
const count = maybe(0, 1, 2, 3)
const generation = fc.constantFrom(2, 3, 3)
const named = (entry) =>
  fc.option(fc.array(fc.constantFrom('a', 'b', 'uploads').map(entry), { minLength: 1, maxLength: 3 }), {
    nil: undefined,
  })
const mounts = maybe([{ name: 'a', mountPath: '/a' }], [{ name: 'b', mountPath: '/b' }])
const containers = fc
  .tuple(
    fc.shuffledSubarray(['web', 'proxy', 'logs'], { minLength: 1 }),
    mounts,
    maybe('250m', 2),
    maybe('a', 'b'),
  )
  .map(([names, volumeMounts, cpu, name]) =>
    names.map((container) => ({
      name: container,
      volumeMounts,
      resources: cpu && { limits: { cpu } },
      envFrom: name && [{ secretRef: { name } }],
    })),
  )
const pod = (at) => ({
  [`${at} containers`]: containers,
  [`${at} initContainers`]: fc.option(containers, { nil: undefined }),
  [`${at} volumes`]: named((name) => ({ name, persistentVolumeClaim: { claimName: name } })),
  [`${at} serviceAccountName`]: maybe('default', 'web'),
  [`${at} nodeSelector`]: maybe({ disk: 'ssd' }),
})
const workload = (kind) => ({
  ...pod('spec template spec'),
  'spec replicas': count,
  'metadata generation': generation,
  'metadata labels resourcetemplate.karmada.io/retain-replicas': maybe('true', 'true', 'false'),
  'metadata annotations resourcetemplate.karmada.io/generation': generation.map(String),
  'status observedGeneration': maybe(2, 3, 3),
  ...Object.fromEntries(countsOf[kind].map((name) => [`status ${name}`, count])),
})
const addresses = {
  'status loadBalancer ingress': maybe([{ ip: '203.0.113.1' }], [{ hostname: 'lb' }], [{ ip: '' }]),
}

/** By kind: the fields that vary, as paths with spaces between the keys. */
const fields = {
  Deployment: workload('Deployment'),
  ReplicaSet: workload('ReplicaSet'),
  DaemonSet: workload('DaemonSet'),
  StatefulSet: {
    ...workload('StatefulSet'),
    'spec volumeClaimTemplates': named((name) => ({ metadata: { name } })),
  },
  Job: {
    ...pod('spec template spec'),
    'spec parallelism': count,
    'spec completions': count,
    'spec selector': maybe({ matchLabels: { uid: '1' } }, { matchLabels: { uid: '2' } }),
    'spec template metadata': maybe({ labels: { uid: '1' } }, { labels: { app: 'web' } }),
  },
  CronJob: pod('spec jobTemplate spec template spec'),
  Pod: {
    ...pod('spec'),
    'spec nodeName': maybe('one', 'two'),
    'status phase': maybe('Running', 'Succeeded', 'Failed'),
    'status conditions': maybe(...['True', 'False'].map((status) => [{ type: 'Ready', status }])),
  },
  Service: {
    ...addresses,
    'spec type': maybe('ClusterIP', 'LoadBalancer'),
    'spec clusterIP': maybe('', 'None', '10.0.0.1'),
    'spec healthCheckNodePort': maybe(0, 30001, 30002),
  },
  Ingress: addresses,
  ServiceAccount: { secrets: named((name) => ({ name })), imagePullSecrets: named((name) => ({ name })) },
  Secret: {
    type: maybe('Opaque', 'kubernetes.io/service-account-token'),
    data: maybe({ a: 'YQ==' }, { b: 'Yg==' }),
  },
  PersistentVolumeClaim: {
    'spec volumeName': maybe('', 'one', 'two'),
    'status phase': maybe('Bound', 'Lost'),
  },
  PersistentVolume: { 'spec claimRef': maybe({ name: 'one' }, { name: 'two' }) },
}

const objectsOf = (target) =>
  fc.record(fields[target.kind]).map((values) => {
    const set = (object, [path, value]) => withIn(object, path.split(' '), value)
    return JSON.parse(JSON.stringify(Object.entries(values).reduce(set, builtInKind(target).typical)))
  })

/** Go leaves out zero counts and prints null lists, and Lua has no empty tables. To Kubernetes these are the same. */
function stored(value, inStatus = false) {
  if (Array.isArray(value)) return value.map((entry) => stored(entry, inStatus))
  if (!isObject(value)) return value
  const entries = Object.entries(value).map(([key, field]) => [
    key,
    stored(field, inStatus || key === 'status'),
  ])
  const isBlank = (field) =>
    field === null || (inStatus && field === 0) || (typeof field === 'object' && !Object.keys(field).length)
  return Object.fromEntries(entries.filter(([, field]) => !isBlank(field)))
}

const comparable = ({ dependencies, ...rest }) =>
  stored({ ...rest, dependencies: uniteDependencies(dependencies ?? []) })

describe.each(builtInTargets.filter(({ kind }) => builtInScripts[kind]))('$kind', (target) => {
  const offered = ['1.11', '1.14', '1.19'].flatMap((release) =>
    Object.entries(builtInScriptsFor(target.kind, release)).map(([operation, script]) => [
      operation,
      release,
      script,
    ]),
  )
  test.each(offered)('the %s script answers as the rule of %s does', async (operation, release, script) => {
    const chain = await loadChain({ customizations: [], release }, target)
    // A script is offered only where the release has the rule.
    if (release !== '1.19' && chain.sourceOf(operation) !== 'built-in') return
    const objects = objectsOf(target)
    const itemOf = (observed, index) => ({
      clusterName: `member${index}`,
      ...(observed && chain.call('InterpretStatus', { observed }).results),
    })

    const property = fc.property(
      objects,
      objects,
      fc.array(fc.option(objects), { maxLength: 2 }),
      count,
      (desired, observed, members, replicas) => {
        const items = operation === 'AggregateStatus' ? members.map(itemOf) : undefined
        const args = { desired, observed, items, replicas }
        const { results, source } = chain.call(operation, args)
        // The rule refuses a labelled Deployment whose member has no count, which an API server never stores.
        fc.pre(results !== undefined || getIn(observed, ['spec', 'replicas']) !== undefined)
        expect(source).toBe('built-in')
        expect(comparable(runScript(operation, script, args, { release }).results)).toEqual(
          comparable(results),
        )
      },
    )

    fc.assert(property, { seed: 15, numRuns: 20 })
  })
})

test('every Retain has a script, and so has every rule of Deployment and StatefulSet', () => {
  const lacking = Object.entries(rules).flatMap(([kind, own]) =>
    operationNames
      .filter(
        (operation) => own[operation] && (operation === 'Retain' || /^(Deployment|StatefulSet)$/.test(kind)),
      )
      .filter((operation) => !builtInScripts[kind]?.[operation]),
  )
  expect(lacking).toEqual([])
})
