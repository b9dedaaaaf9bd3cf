import { expect, test } from 'vitest'
import { requestOf } from '../karmada/testing/recorded.ts'
import { inspect } from './inspect.ts'
import { widget } from './testing/scripts.ts'

const observed = JSON.stringify(widget({ status: { ready: 1 } }))
const health = requestOf({
  operation: 'InterpretHealth',
  script: 'function InterpretHealth(obj)\n  return obj.status ~= nil and obj.status.ready > 0\nend',
  observed,
})
const crdOf = (kind) =>
  JSON.stringify({
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    spec: {
      group: 'example.io',
      names: { kind },
      versions: [
        {
          name: 'v1',
          served: true,
          schema: {
            openAPIV3Schema: { properties: { status: { required: ['ready'], properties: { ready: {} } } } },
          },
        },
      ],
    },
  })

test('a finding is plain JSON, and names its customization', async () => {
  const result = await inspect(health)

  expect(result.findings).toMatchObject([
    { id: 'optional-field-missing', severity: 'warning', customization: 'case' },
  ])
  expect(JSON.parse(JSON.stringify(result))).toStrictEqual(result)
})

test('a CRD settles which fields are optional', async () => {
  expect(await inspect({ ...health, crd: crdOf('Widget') })).toMatchObject({
    findings: [],
    stoppedEarly: false,
  })
})

test('without an object, the script is still reviewed', async () => {
  const request = requestOf({
    operation: 'InterpretComponent',
    script: 'function GetComponents() return {} end',
  })
  const { findings, error } = await inspect({ ...request, observed: undefined, release: '1.14' })

  expect([findings.map(({ id }) => id), error]).toEqual([['newer-release'], undefined])
})

test('an empty status file is an empty list, so nil is still probed', async () => {
  const script = 'function AggregateStatus(obj, items) obj.status = { n = #items } return obj end'
  const { findings } = await inspect(
    requestOf({ operation: 'AggregateStatus', script, observed, status: '' }),
  )

  expect(findings.map(({ id }) => id)).toEqual(['status-items-unguarded'])
})

test('a run that fails is an error in the result, beside the finding that explains it', async () => {
  expect(await inspect({ ...health, observed: JSON.stringify(widget({ status: {} })) })).toMatchObject({
    findings: [{ id: 'optional-field-missing', severity: 'error' }],
    error: expect.stringContaining('attempt to compare'),
  })
})

test.each([
  [
    'an object of another kind',
    { observed: JSON.stringify(widget({ kind: 'Gizmo' })) },
    'rule is not enabled',
  ],
  ['broken YAML', { observed: 'a: [' }, 'observed object'],
  ['an unknown operation', { operation: 'Heal' }, 'not supported'],
  ['an unknown release', { release: '2.0' }, '1.19'],
  ['a CRD of another kind', { crd: crdOf('Gizmo') }, 'example.io/v1 Widget'],
  ['a CRD that is no text', { crd: {} }, 'must be a string'],
])('%s is an error in the result, never a clean report', async (_, change, words) => {
  expect(await inspect({ ...health, ...change })).toMatchObject({
    findings: [],
    error: expect.stringContaining(words),
  })
})
