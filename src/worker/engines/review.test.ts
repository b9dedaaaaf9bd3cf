import { expect, test } from 'vitest'
import { noSamples } from '../../karmada/model.ts'
import { blankWorkspaces } from '../../workspace/workspace.ts'
import { review } from './review.ts'

const blank = blankWorkspaces.karmada
const target = { apiVersion: 'a.io/v1', kind: 'A' }
const retaining = (Retain: string, observed: string) =>
  review({ ...blank, draft: { name: 'a', target, scripts: { Retain } }, samples: { ...noSamples, observed } })

test('a blank workspace has no problem, and is not called fine', async () => {
  const { findings, notChecked, isBlank } = await review(blank)

  expect({ findings, isBlank }).toEqual({ findings: [], isBlank: true })
  expect(notChecked.map(({ id }) => id)).toContain('empty-target')
})

test('once there is a target, a missing name is an error', async () => {
  const { findings, isBlank } = await review({ ...blank, draft: { ...blank.draft, target } })

  expect({ findings, isBlank }).toMatchObject({ findings: [{ id: 'invalid-name' }], isBlank: false })
})

test('one object serves Retain as both', async () => {
  const script =
    'function Retain(desired, observed) error(desired.metadata.name .. observed.metadata.name) end'
  const { findings } = await retaining(script, 'apiVersion: a.io/v1\nkind: A\nmetadata: { name: one }\n')

  expect(findings.map(({ message }) => message).join()).toContain('oneone')
})

test('a fault in that object is listed once, in the pane that has it', async () => {
  const { findings } = await retaining('function Retain(desired) return desired end', 'kind: [A\n')

  expect(findings.filter(({ place }) => place !== 'script')).toMatchObject([{ place: 'observed' }])
})
