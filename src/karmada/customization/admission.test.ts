import { expect, test } from 'vitest'
import { readCases } from '../testing/recorded.ts'
import { admit, refusals } from './admission.ts'
import { exportDraft } from './export.ts'
import { draftOf, healthy } from './testing/drafts.ts'

test.each(readCases(new URL('./recorded/admission.jsonl', import.meta.url)))('$name', async (recorded) => {
  expect(await admit(recorded)).toMatchObject(recorded.expect)
})

const one = exportDraft(draftOf('a'))

test.each([
  [{ customization: 'kind: [oops' }, /^cannot read customization: line 1/],
  [{ customization: one, existing: 'a: b: c' }, /^cannot read existing: line 1/],
  [{ customization: '' }, /holds 0$/],
  [{ customization: `${one}---\n${one}` }, /holds 2$/],
  [{ customization: {} }, /must be the text/],
  [undefined, /must be the text/],
])('bad input %# is refused with its cause', async (request, message) => {
  expect(await admit(request)).toEqual({ allowed: false, message: expect.stringMatching(message) })
})

test('a sound draft meets no refusal, also as an update', () => {
  expect(refusals(draftOf('a'), [draftOf('a')])).toEqual([])
})

test('every fault of a draft is listed, with who refuses it', () => {
  const target = { apiVersion: 'a/b/c', kind: '' }
  const draft = draftOf(
    'My Widget',
    { InterpretHealth: healthy, Retain: 'x = 1\nif a != b then end' },
    target,
  )
  const installed = ['c', 'b'].map((name) => draftOf(name, { InterpretHealth: healthy }, target))

  expect(refusals(draft, installed)).toMatchObject([
    { id: 'invalid-name', by: 'API server', severity: 'error' },
    { id: 'invalid-target', severity: 'warning' },
    { id: 'empty-target', severity: 'warning' },
    { id: 'conflict', by: 'webhook', operation: 'InterpretHealth', message: expect.stringContaining('(b)') },
    { id: 'syntax', by: 'webhook', operation: 'Retain', range: { start: { line: 2 } } },
  ])
})
