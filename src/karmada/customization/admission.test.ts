import { describe, expect, test } from 'vitest'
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

describe('admit is not green on a text that was not all used', () => {
  const rival = exportDraft(draftOf('rival'))
  const harmless = exportDraft(draftOf('other', { Retain: 'x = 1' }))
  const list = (item) =>
    `apiVersion: v1\nitems:\n- ${item.trimEnd().replaceAll('\n', '\n  ')}\nkind: List\nmetadata:\n  resourceVersion: ""\n`
  const nameless = one.replace('  name: a\n', '')

  test.each([
    ['a second customization without a separator', one, rival + harmless],
    ['two Lists in a row', one, list(rival) + list(harmless)],
    ['the last three lines of a List', one, 'kind: List\nmetadata:\n  resourceVersion: ""\n'],
    ['a PodList', one, 'apiVersion: v1\nkind: PodList\nitems: []\n'],
    ['a List with items misspelt', one, list(rival).replace('items', 'item')],
    ['a draft with no name', nameless, ''],
  ])('%s', async (_, customization, existing) => {
    expect(await admit({ customization, existing })).toEqual({
      allowed: false,
      message: expect.stringMatching(/line \d/),
    })
  })

  test('an object of another kind beside the customizations is named', async () => {
    expect(
      await admit({ customization: one, existing: `${harmless}---\napiVersion: v1\nkind: Pod\n` }),
    ).toMatchObject({
      allowed: true,
      notChecked: [{ path: 'existing', message: expect.stringContaining('Pod') }],
    })
  })
})

test("admit compiles with the release's Lua", async () => {
  const customization = exportDraft(draftOf('a', { Retain: 'goto done\n::done::' }))
  expect((await admit({ customization })).allowed).toBe(true)
  expect((await admit({ customization, release: '1.17' })).allowed).toBe(false)
})
