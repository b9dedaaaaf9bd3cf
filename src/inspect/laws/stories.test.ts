import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { objectOf } from '../../crd/testing/widget.ts'
import { defaultFleet } from '../../fleet/stored.ts'
import { crdWith, draftWith, observed } from '../../fleet/testing/widget.ts'
import { findingIds } from '../../text/finding-ids.ts'
import { examine as examineAll } from '../examine.ts'

async function examine(scripts, { fleet, ...around } = {}) {
  const context = {
    draft: draftWith(scripts),
    installed: [],
    calls: [],
    objects: [observed],
    crd: '',
    withoutFixes: true,
    ...around,
  }
  const { findings, notChecked } = await examineAll(context, { fleet })
  return {
    findings: findings.filter(({ id }) => findingIds.fleet.includes(id)),
    notChecked: notChecked.filter(({ id }) => id === 'fleet-not-run' || id === 'review-failed'),
  }
}

const found = async (...args) =>
  (await examine(...args)).findings.map(({ severity, id, operation }) => `${severity} ${id} ${operation}`)

const components = (names) =>
  `function GetComponents(obj) return { ${names.map((name) => `{ name = "${name}", replicas = 1 }`)} } end`
const guardedRevision =
  'function ReviseReplica(obj, count) if count > 0 then obj.spec.replicas = count end return obj end'
const dependency = (fields) => ({
  InterpretDependency: `function GetDependencies(obj) return { { apiVersion = "v1", name = "s", ${fields} } } end`,
})
const ownSecret = dependency('kind = "Secret", namespace = obj.metadata.namespace')
const listStatus = { InterpretStatus: 'function ReflectStatus(obj) return { "a" } end' }

test('a sound customization draws nothing', async () => {
  const scripts = { ...ownSecret, InterpretComponent: components(['a', 'b']), ReviseReplica: guardedRevision }

  expect(await examine(scripts)).toEqual({ findings: [], notChecked: [] })
})

test.each([
  ['InterpretStatus', listStatus],
  [
    'AggregateStatus',
    { AggregateStatus: 'function AggregateStatus(obj) return { kind = obj.kind, status = { a = 1 } } end' },
  ],
  [
    'Retain',
    { Retain: 'function Retain(desired) desired.metadata.resourceVersion = nil return desired end' },
  ],
  [
    'ReviseReplica',
    {
      ReviseReplica:
        'function ReviseReplica(obj, n) obj.metadata.name = nil obj.spec.replicas = n return obj end',
    },
  ],
  ['InterpretComponent', { InterpretComponent: components(['a', 'a']) }],
  ['InterpretDependency', dependency('kind = "Secrets", namespace = obj.metadata.namespace')],
])('the control plane refuses a result of %s', async (operation, scripts) => {
  expect(await found(scripts)).toEqual([`warning control-plane-refuses ${operation}`])
})

test('a refusal comes with its story and its input', async () => {
  const { findings } = await examine(listStatus)

  expect(findings).toMatchObject([
    { story: { name: 'scale' }, provokedBy: { observed: expect.stringContaining('web') } },
  ])
})

test('a status that the CRD refuses is left to refused-result', async () => {
  const AggregateStatus =
    'function AggregateStatus(obj) obj.status = { readyReplicas = "all" } return obj end'
  const crd = crdWith(objectOf({ readyReplicas: { type: 'integer' } }))

  expect(await found({ AggregateStatus }, { crd })).toEqual([])
})

test('a status that is refused only until the members report is no finding', async () => {
  const AggregateStatus = `function AggregateStatus(obj, items)
    obj.status = { seen = true, readyReplicas = (items[1].status or {}).readyReplicas }
    return obj
  end`
  const crd = crdWith(objectOf({ readyReplicas: { type: 'integer' } }, { required: ['readyReplicas'] }))

  expect(await found({ AggregateStatus }, { crd })).toEqual([])
})

test('ReviseReplica writes another field than GetReplicas reads', async () => {
  const ReviseReplica = 'function ReviseReplica(obj, count) obj.spec.size = count return obj end'

  expect(await found({ ReviseReplica })).toEqual(['warning replicas-mismatch ReviseReplica'])
})

test('InterpretComponent beside ReviseReplica scales every member to 0', async () => {
  const { findings } = await examine({ InterpretComponent: components(['a']) })

  expect(findings).toMatchObject([
    { id: 'components-scaled-to-zero', range: { start: { line: 2 } }, story: { componentGate: true } },
  ])
})

test.each([
  ['warning', { crd: crdWith(objectOf({ readyReplicas: { type: 'integer' } }), 'Cluster') }],
  ['warning', { objects: [{ ...observed, metadata: { name: 'web', uid: 'u' } }] }],
  ['info', { objects: [{ ...observed, metadata: { name: 'web' } }] }],
])('GetDependencies on a cluster-scoped kind has the severity %s (%#)', async (severity, context) => {
  expect(await found(ownSecret, context)).toEqual([`${severity} dependencies-never-run InterpretDependency`])
})

test.each([
  ['warning', '"tools"', {}],
  ['info', 'obj.spec.from', { from: 'tools' }],
])(
  'a dependency in another namespace has the severity %s when that is %s',
  async (severity, namespace, spec) => {
    const objects = [{ ...observed, spec: { ...observed.spec, ...spec } }]

    expect(await found(dependency(`kind = "Secret", namespace = ${namespace}`), { objects })).toEqual([
      `${severity} dependency-other-namespace InterpretDependency`,
    ])
  },
)

test('a script that fails on a status that the user typed is reported with that step', async () => {
  const story = [{ kind: 'report' }, { kind: 'report', cluster: 'member2', yaml: 'readyReplicas: many' }]

  const { findings } = await examine({}, { fleet: { ...defaultFleet, story } })

  expect(findings).toMatchObject([
    { id: 'step-fails', operation: 'AggregateStatus', story: { step: 2 }, range: { start: { line: 4 } } },
  ])
})

test('a generated object shows only what holds for any object', async () => {
  const scripts = { ...listStatus, ...dependency('kind = "Secret", namespace = "tools"') }

  expect(await found(scripts, { objects: [] })).toEqual(['warning control-plane-refuses InterpretStatus'])
})

test('an endless script leaves the stories not checked', async () => {
  const { notChecked } = await examine({ InterpretReplica: 'function GetReplicas() while true do end end' })

  expect(notChecked).toMatchObject([{ id: 'fleet-not-run' }])
})

test('each finding has its heading, which Problems links to', () => {
  const manual = readFileSync(new URL('../../../docs/fleet.md', import.meta.url), 'utf8')

  expect([...manual.matchAll(/^### ([a-z-]+)$/gm)].map(([, id]) => id)).toEqual(findingIds.fleet)
})
