import { expect, test } from 'vitest'
import { compareResults } from './compare.ts'

const requests = (resourceRequest) => ({ requires: { resourceRequest } })
const object = (status) => ({ aggregatedStatus: { kind: 'Widget', status } })
const secret = (name) => ({ apiVersion: 'v1', kind: 'Secret', name })
const component = (name, memory) => ({
  name,
  replicas: 1,
  replicaRequirements: { resourceRequest: { memory } },
})
const EXCLUDE = '{{EXCLUDE}}'

test.each([
  [
    'a result left out is not compared',
    true,
    'InterpretReplica',
    { replica: 2 },
    { replica: 2, requires: {} },
  ],
  ['a key that is no result', false, 'InterpretHealth', { health: true }, { healthy: true }],
  ['an inherited name is no result', false, 'InterpretHealth', { constructor: true }, { healthy: true }],
  ['text is not a number', false, 'InterpretReplica', { replica: '2' }, { replica: 2 }],
  [
    'quantities by value',
    true,
    'InterpretReplica',
    requests({ m: 1048576, c: 0.5 }),
    requests({ m: '1Mi', c: '500m' }),
  ],
  ['different quantities', false, 'InterpretReplica', requests({ m: '1M' }), requests({ m: '1Mi' })],
  ['an unreadable quantity', false, 'InterpretReplica', requests({ m: 'lots' }), requests({ m: '1' })],
  [
    'a node selector is text',
    false,
    'InterpretReplica',
    { requires: { nodeClaim: { nodeSelector: { size: '1000m' } } } },
    { requires: { nodeClaim: { nodeSelector: { size: '1' } } } },
  ],
  ['an empty map is absent', true, 'InterpretReplica', requests({}), { requires: {} }],
  [
    'an empty struct is not absent',
    false,
    'InterpretReplica',
    { requires: { nodeClaim: {} } },
    { requires: {} },
  ],
  [
    'no terms are an empty list',
    true,
    'InterpretReplica',
    { requires: { nodeClaim: { hardNodeAffinity: { nodeSelectorTerms: [] } } } },
    { requires: { nodeClaim: { hardNodeAffinity: { nodeSelectorTerms: null } } } },
  ],
  ['null does not match nil requirements', false, 'InterpretReplica', { requires: null }, { requires: null }],
  [
    'field names have a case',
    false,
    'InterpretReplica',
    { requires: { Namespace: 'a' } },
    { requires: { namespace: 'a' } },
  ],
  [
    'components in any order',
    true,
    'InterpretComponent',
    { components: [component('b', '1024Ki'), component('a', 1024)] },
    { components: [component('a', '1Ki'), component('b', '1Mi')] },
  ],
  ['no components are an empty list', true, 'InterpretComponent', { components: [] }, { components: null }],
  [
    'dependencies in any order',
    true,
    'InterpretDependency',
    { dependencies: [secret('b'), secret('a')] },
    { dependencies: [secret('a'), secret('b')] },
  ],
  [
    'a dependency expected twice',
    false,
    'InterpretDependency',
    { dependencies: [secret('a'), secret('a')] },
    { dependencies: [secret('a')] },
  ],
  [
    'an excluded field',
    true,
    'AggregateStatus',
    object({ list: [{ at: EXCLUDE }] }),
    object({ list: [{ at: 1 }] }),
  ],
  ['an excluded field may be absent', true, 'AggregateStatus', object({ at: EXCLUDE }), object({})],
  [
    'an exclusion holds at its own index',
    false,
    'AggregateStatus',
    object({ list: [{ at: EXCLUDE }, {}] }),
    object({ list: [{ at: 1 }, { at: 2 }] }),
  ],
  [
    'a list entry cannot be excluded',
    false,
    'AggregateStatus',
    object({ list: [EXCLUDE] }),
    object({ list: [1] }),
  ],
  [
    'nothing is excluded in a status',
    false,
    'InterpretStatus',
    { status: { at: EXCLUDE } },
    { status: { at: 1 } },
  ],
  [
    'quantities in objects are text',
    false,
    'AggregateStatus',
    object({ cpu: '1' }),
    object({ cpu: '1000m' }),
  ],
  ['an empty map in an object counts', false, 'AggregateStatus', object({ a: {} }), object({})],
])('%s: agrees is %s', (_, agrees, operation, expected, results) => {
  expect(compareResults(operation, expected, results).agrees).toBe(agrees)
})
