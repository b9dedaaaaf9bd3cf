import { describe, expect, test } from 'vitest'
import { memberStates } from '../karmada/model.ts'
import { fleetWith } from './testing/widget.ts'

const found = (...args) =>
  fleetWith(...args).findings.map(({ id, operation, range }) => `${id} ${operation}:${range.start.line}`)
const inEveryState = memberStates.map((state) => ({ name: state, state }))

const summing = (field) => `function AggregateStatus(obj, items)
  obj.status = { total = 0 }
  for _, item in ipairs(items or {}) do
    obj.status.total = obj.status.total + ((item.status or {}).${field} or 0)
  end
  return obj
end`
const reflecting = (fields) =>
  `function ReflectStatus(obj) local status = obj.status or {} return ${fields} end`

test('scripts that fit together draw no finding', () => {
  expect(found({}, inEveryState)).toEqual([])
})

describe('status-not-reflected', () => {
  test.each([
    ['that the members have', 'pending', '{ readyReplicas = status.readyReplicas }'],
    ['that the members lack', 'evicted', '{ readyReplicas = status.readyReplicas }'],
    ['that is passed on under another name', 'pending', '{ waiting = status.pending }'],
    ['that is taken from a misspelt one', 'pending', '{ pending = status.pendng, other = 1 }'],
  ])('a field %s is reported where it is read', (_, field, reflected) => {
    const changed = { AggregateStatus: summing(field), InterpretStatus: reflecting(reflected) }
    expect(found(changed)).toEqual(['status-not-reflected AggregateStatus:4'])
    expect(fleetWith(changed).status).toEqual({ total: 0 })
  })

  test.each([
    ['by name', reflecting('{ evicted = status.evicted, other = 1 }')],
    ['with the whole status', reflecting('status')],
    ['by Karmada’s default', ''],
  ])('a field that is absent today but would be passed on %s is not', (_, InterpretStatus) => {
    expect(found({ AggregateStatus: summing('evicted'), InterpretStatus })).toEqual([])
  })

  test('a generation is missed when there is no ReflectStatus to add it', () => {
    const changed = { AggregateStatus: summing('resourceTemplateGeneration'), InterpretStatus: '' }
    expect(found(changed)).toEqual(['status-not-reflected AggregateStatus:4'])
  })

  test('a near match is offered', () => {
    expect(fleetWith({ AggregateStatus: summing('readyReplica') }).findings[0].message).toContain(
      '`readyReplicas`?',
    )
  })
})

describe('replicas-mismatch', () => {
  const ReviseReplica = 'function ReviseReplica(obj, count)\n  obj.spec.size = count\n  return obj\nend'

  test('is reported where the other field is written', () => {
    expect(found({ ReviseReplica })).toEqual(['replicas-mismatch ReviseReplica:2'])
  })

  test('is found although the only cluster has the template’s own count', () => {
    expect(found({ ReviseReplica }, [{ name: 'a', state: 'healthy' }])).toHaveLength(1)
  })
})

test('a Retain that keeps the member’s replicas is found, although every member runs its count', () => {
  const Retain =
    'function Retain(desired, observed)\n  desired.spec.replicas = observed.spec.replicas\n  return desired\nend'
  expect(found({ Retain })).toEqual(['retain-undoes-revision Retain:2'])
})

describe('second-round-differs', () => {
  test.each([
    [
      'AggregateStatus',
      'function AggregateStatus(obj)\n  obj.status.readyReplicas = obj.status.readyReplicas + 1\n  return obj\nend',
    ],
    ['AggregateStatus', 'function AggregateStatus(obj)\n  obj.status.at = os.time()\n  return obj\nend'],
    [
      'Retain',
      'function Retain(desired, observed)\n  desired.spec.port = observed.spec.port + 1\n  return desired\nend',
    ],
    ['InterpretStatus', 'function ReflectStatus(obj)\n  return { readyReplicas = os.time() }\nend'],
  ])('%s that does not settle', (operation, script) => {
    expect(found({ [operation]: script })).toEqual([`second-round-differs ${operation}:2`])
  })

  test('a time that is set once settles', () => {
    const AggregateStatus =
      'function AggregateStatus(obj) obj.status.at = obj.status.at or os.time() return obj end'
    expect(found({ AggregateStatus })).toEqual([])
  })
})
