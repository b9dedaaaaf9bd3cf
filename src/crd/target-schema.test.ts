import { expect, test } from 'vitest'
import { prunedAt } from './prune.ts'
import { definedTargets, targetSchema } from './target-schema.ts'
import { objectOf, widgetCrd } from './testing/widget.ts'

const target = { apiVersion: 'example.io/v1', kind: 'Widget' }
const scale = { specReplicasPath: '.spec.size', statusReplicasPath: '.status.size' }
const preserving = { 'x-kubernetes-preserve-unknown-fields': true }
const crd = widgetCrd(
  {
    spec: objectOf({
      size: { type: 'integer' },
      limits: { type: 'object', additionalProperties: objectOf({ max: { type: 'integer' } }) },
      config: objectOf({ strict: objectOf({}) }, preserving),
      extras: { type: 'array', items: objectOf({}), ...preserving },
      template: objectOf({ spec: objectOf({}) }, { 'x-kubernetes-embedded-resource': true }),
    }),
  },
  { subresources: { status: {}, scale } },
)

test('a served version gives its schema and subresources', () => {
  expect(definedTargets(crd)).toEqual([target])
  expect(targetSchema(crd, target)).toMatchObject({
    hasStatus: true,
    scale,
    namespaced: false,
    schema: { type: 'object' },
  })
})

test.each([
  ['another kind', crd, { ...target, kind: 'Gadget' }],
  ['another version', crd, { ...target, apiVersion: 'example.io/v2' }],
  ['a version that is not served', crd.replace('served: true', 'served: false'), target],
  ['text that is not YAML', 'a: [', target],
])('there is no schema for %s', (_, text, wanted) => {
  expect(targetSchema(text, wanted)).toBeUndefined()
})

test.each([
  [['spec', 'size'], undefined],
  [['spec', 'sise', 'x'], 1],
  [['spec', 'constructor'], 1],
  [['spec', 'limits', 'cpu', 'max'], undefined],
  [['spec', 'limits', 'cpu', 'min'], 3],
  [['spec', 'config', 'any', 'thing'], undefined],
  [['spec', 'config', 'strict', 'x'], 3],
  [['spec', 'extras', 0, 'x'], undefined],
  [['spec', 'template', 'metadata', 'labels', 'app'], undefined],
  [['metadata', 'label'], 1],
  [['status'], 0],
])('%j is pruned at step %s', (path, step) => {
  expect(prunedAt(targetSchema(crd, target).schema, path)).toBe(step)
})
