import { expect, test } from 'vitest'
import { objectOf, rules, textAt, widget, widgetCrd } from '../../crd/testing/widget.ts'
import { noSamples } from '../../karmada/model.ts'
import { examine } from '../examine.ts'
import { contextOf } from '../testing/customizations.ts'

const count = { type: 'integer', minimum: 0 }
const properties = {
  spec: objectOf({
    replicas: { ...count, ...rules({ rule: 'self <= 10', message: 'at most ten' }) },
    zone: {
      type: 'string',
      maxLength: 9,
      ...rules({ rule: 'self == oldSelf', message: 'zone is immutable' }),
    },
    weight: count,
  }),
  status: objectOf({ ready: count, sync: objectOf({ at: count, by: count }, { required: ['by'] }) }),
}
const withStatus = widgetCrd(properties, { subresources: { status: {} } })

/** Each diagnostic as its id, the text it marks and its message. */
async function check(operation, body, args, crd = withStatus) {
  const script = `function ${operation}(obj, other)\n  ${body}\n  return obj\nend`
  const target = { apiVersion: args.desired.apiVersion, kind: args.desired.kind }
  const calls = [{ operation, args, samples: { ...noSamples, desired: JSON.stringify(args) } }]
  const { findings, notChecked } = await examine(contextOf(script, { target, crd, calls }))
  return [...findings, ...notChecked]
    .filter(({ id }) => ['refused-result', 'pruned-field', 'result-not-checked'].includes(id))
    .map(({ id, range, message }) => [id, range && textAt(script, range), message])
}

const saying = (text) => expect.stringContaining(text)
const desired = widget({ spec: { replicas: 2, zone: 'a' } })

test('a field that the CRD lacks would be pruned', async () => {
  expect(
    await check('ReviseReplica', 'obj.spec[("replicas"):sub(1, -2)] = other', { desired, replicas: 3 }),
  ).toEqual([['pruned-field', 'obj.spec[("replicas"):sub(1, -2)]', saying('did you mean `replicas`?')]])
})

test('a count that breaks a rule would be refused', async () => {
  expect(await check('ReviseReplica', 'obj.spec.replicas = other', { desired, replicas: 11 })).toEqual([
    ['refused-result', 'obj.spec.replicas', saying('spec.replicas: Invalid value: "integer": at most ten')],
  ])
})

test('what Retain returns is an update of the observed object', async () => {
  expect(await check('Retain', "obj.spec.zone = 'b'", { desired, observed: desired })).toEqual([
    ['refused-result', 'obj.spec.zone', saying('zone is immutable')],
  ])
})

test('the script is not blamed for what its input already had', async () => {
  const faulty = widget({ spec: { replicas: 2, weight: -1, colour: 'red' } })

  expect(await check('ReviseReplica', 'obj.spec.replicas = other', { desired: faulty, replicas: 3 })).toEqual(
    [],
  )
})

test('a status that Retain copies is ignored by the server, and so here', async () => {
  const observed = { ...desired, status: { ready: -1, extra: 1 } }

  expect(await check('Retain', 'obj.status = other.status', { desired, observed })).toEqual([])
})

test('AggregateStatus writes the status and nothing else', async () => {
  const body = "obj.spec.weight = -1; obj.status = { ready = 'all', total = 1, sync = { at = 1 } }"

  expect(await check('AggregateStatus', body, { desired, observed: desired })).toEqual([
    ['refused-result', "ready = 'all'", saying('must be of type integer')],
    ['pruned-field', 'total = 1', saying('`status.total`')],
    ['refused-result', 'sync = { at = 1 }', saying('status.sync.by: Required value')],
  ])
})

test('AggregateStatus needs the status subresource', async () => {
  const args = { desired, observed: desired }

  expect(await check('AggregateStatus', 'obj.status = { ready = 1 }', args, widgetCrd(properties))).toEqual([
    ['refused-result', 'obj.status', saying('no status subresource')],
  ])
})

test.each([
  ['is of another kind', withStatus.replace('kind: Widget', 'kind: Gadget'), []],
  ['would be refused', withStatus.replace('self <= 10', 'self'), ['result-not-checked']],
])('a CRD that %s gives no verdict', async (_, crd, ids) => {
  const diagnostics = await check('ReviseReplica', 'obj.spec.x = 1', { desired, replicas: 1 }, crd)

  expect(diagnostics.map(([id]) => id)).toEqual(ids)
})

test('the write is blamed and can be silenced, not a later line that names the field', async () => {
  const body = (comment) =>
    `obj.status = {}\n obj.status.ready = "all" ${comment}\n print("ready=" .. obj.status.ready)`

  expect(await check('AggregateStatus', body(''), { desired })).toEqual([
    ['refused-result', 'obj.status.ready', saying('integer')],
  ])
  expect(await check('AggregateStatus', body('-- rulepad:ignore refused-result'), { desired })).toEqual([])
})
