import { expect, test } from 'vitest'
import { objectOf, rules, textAt, widget, widgetCrd } from '../crd/testing/widget.ts'
import { runScript } from '../karmada/run.ts'
import { checkStoredResult } from './stored-result.ts'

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
function check(operation, body, args, crd = withStatus) {
  const script = `function ${operation}(obj, other)\n  ${body}\n  return obj\nend`
  const { results, returnLine } = runScript(operation, script, args)
  const diagnostics = checkStoredResult({ crd, operation, args, results, script, returnLine })
  return diagnostics.map(({ id, range, message }) => [id, textAt(script, range), message])
}

const saying = (text) => expect.stringContaining(text)
const desired = widget({ spec: { replicas: 2, zone: 'a' } })

test('a field that the CRD lacks would be pruned', () => {
  expect(check('ReviseReplica', 'obj.spec.replica = other', { desired, replicas: 3 })).toEqual([
    ['pruned-field', 'replica', saying('did you mean `replicas`?')],
  ])
})

test('a count that breaks a rule would be refused', () => {
  expect(check('ReviseReplica', 'obj.spec.replicas = other', { desired, replicas: 11 })).toEqual([
    ['refused-result', 'replicas', saying('spec.replicas: Invalid value: "integer": at most ten')],
  ])
})

test('what Retain returns is an update of the observed object', () => {
  expect(check('Retain', "obj.spec.zone = 'b'", { desired, observed: desired })).toEqual([
    ['refused-result', 'zone', saying('zone is immutable')],
  ])
})

test('the script is not blamed for what its input already had', () => {
  const faulty = widget({ spec: { replicas: 2, weight: -1, colour: 'red' } })

  expect(check('ReviseReplica', 'obj.spec.replicas = other', { desired: faulty, replicas: 3 })).toEqual([])
})

test('a status that Retain copies is ignored by the server, and so here', () => {
  const observed = { ...desired, status: { ready: -1, extra: 1 } }

  expect(check('Retain', 'obj.status = other.status', { desired, observed })).toEqual([])
})

test('AggregateStatus writes the status and nothing else', () => {
  const body = "obj.spec.weight = -1; obj.status = { ready = 'all', total = 1, sync = { at = 1 } }"

  expect(check('AggregateStatus', body, { desired, observed: desired })).toEqual([
    ['refused-result', 'ready', saying('must be of type integer')],
    ['refused-result', 'sync', saying('status.sync.by: Required value')],
    ['pruned-field', 'total', saying('`status.total`')],
  ])
})

test('AggregateStatus needs the status subresource', () => {
  const args = { desired, observed: desired }

  expect(check('AggregateStatus', 'obj.status = { ready = 1 }', args, widgetCrd(properties))).toEqual([
    ['refused-result', 'return obj', saying('no status subresource')],
  ])
})

test.each([
  ['is of another kind', withStatus.replace('kind: Widget', 'kind: Gadget'), []],
  ['would be refused', withStatus.replace('self <= 10', 'self'), ['not-checked']],
])('a CRD that %s gives no verdict', (_, crd, ids) => {
  const diagnostics = check('ReviseReplica', 'obj.spec.x = 1', { desired, replicas: 1 }, crd)

  expect(diagnostics.map(([id]) => id)).toEqual(ids)
})
