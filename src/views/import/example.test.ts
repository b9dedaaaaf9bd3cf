import { expect, test } from 'vitest'
import { examples } from '../../examples/catalog.ts'
import { loadExample } from './example.ts'

test.each(examples)('$id opens in its own view, with its inputs', async (example) => {
  const workspace = await loadExample(example)
  expect(workspace.view).toBe(example.view)
  const inputs = {
    karmada: () => [workspace.samples.desired, workspace.samples.observed, workspace.cases[0]],
    crd: () => [workspace.crd, workspace.object],
    placement: () => [workspace.resources],
  }[example.view]()
  expect(inputs.filter((input) => !input)).toEqual([])
})

test('ids are unique, since they are links', () => {
  expect(new Set(examples.map(({ id }) => id)).size).toBe(examples.length)
})
