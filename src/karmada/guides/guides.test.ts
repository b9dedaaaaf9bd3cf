import { describe, expect, test } from 'vitest'
import { operationNames, operations } from '../operations.ts'
import { runScript } from '../run.ts'
import { documentedScripts } from '../testing/documented-scripts.ts'
import { liveWidget, widget, widgetItems } from '../testing/widget.ts'
import { documented } from './documented.ts'

const oneCore = { resourceRequest: { cpu: '1' } }
const settings = { apiVersion: 'v1', kind: 'ConfigMap', namespace: 'shop', name: 'settings' }

const answers = {
  'Retain template': { retained: { spec: { paused: true, replicas: 3 } } },
  'Retain example': { retained: { spec: { replicas: 4 } } },
  'InterpretReplica template': { replica: 3, requires: oneCore },
  'InterpretReplica example': {
    replica: 3,
    requires: { resourceRequest: { cpu: '500m' }, namespace: 'shop' },
  },
  'InterpretComponent template': {
    components: [{ name: 'main', replicas: 3, replicaRequirements: oneCore }],
  },
  'InterpretComponent example': { components: [{ name: 'worker', replicas: 2 }] },
  'ReviseReplica template': { revised: { spec: { replicas: 2, minAvailable: 3 } } },
  'ReviseReplica example': { revised: { spec: { replicas: 2, minAvailable: 2 } } },
  'InterpretStatus template': { status: { replicas: 4, readyReplicas: 4 } },
  'InterpretStatus example': { status: { readyReplicas: 4, resourceTemplateGeneration: 2 } },
  'AggregateStatus template': { aggregatedStatus: { status: { replicas: 8, readyReplicas: 8 } } },
  'AggregateStatus example': { aggregatedStatus: { status: { readyReplicas: 8, observedGeneration: 2 } } },
  'InterpretHealth template': { healthy: true },
  'InterpretHealth example': { healthy: true },
  'InterpretDependency template': { dependencies: [settings] },
  'InterpretDependency example': { dependencies: [settings, { kind: 'Secret', name: 'tls' }] },
  'resourceAdd example': { aggregatedStatus: { status: { memory: '1536Mi' } } },
  'getResourceQuantity example': { healthy: true },
  'accuratePodRequirements example': { replica: 3, requires: { ...oneCore, namespace: 'shop' } },
  'getPodDependencies example': { dependencies: [settings] },
}

describe.each(documentedScripts)('$name', ({ name, operation, script }) => {
  test('gives the answer it describes', () => {
    const args = { desired: widget, observed: liveWidget, items: widgetItems, replicas: 2 }

    expect(runScript(operation, script, args).results).toMatchObject(answers[name])
  })

  test.each([
    ['no items', undefined],
    ['an item without status', [{ clusterName: 'east', health: 'Unknown' }]],
  ])('runs on an object with no status and an empty spec, and %s', (_, items) => {
    const fresh = {
      apiVersion: 'example.io/v1',
      kind: 'Widget',
      metadata: { name: 'w', generation: 1 },
      spec: {},
    }

    const { error, results } = runScript(operation, script, { desired: fresh, observed: fresh, items })

    expect(error).toBeUndefined()
    expect(results.healthy).not.toBe(true)
  })
})

test.each(operationNames)('the guide of %s describes the parameters of its signature', (operation) => {
  const { luaFunction, parameters } = operations[operation]
  const { guide, template } = documented[operation]
  const names = parameters.map(({ name }) => name)

  expect(Object.keys(guide.parameters)).toEqual(names)
  expect(template).toContain(`function ${luaFunction}(${names.join(', ')})`)
  expect(guide.example).toContain(`function ${luaFunction}(${names.join(', ')})`)
})
