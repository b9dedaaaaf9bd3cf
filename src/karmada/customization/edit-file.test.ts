import fc from 'fast-check'
import { expect, test } from 'vitest'
import { isEditFile, readEditFile, writeEditFile } from './edit-file.ts'
import { exportDraft } from './export.ts'
import { readCustomizations } from './read.ts'
import { draftOf, healthy, manifest } from './testing/drafts.ts'

const head = '---@name: widget\n---@apiVersion: example.io/v1\n---@kind: Widget\n'
const instructions = `-- Please edit the object below. Lines beginning with a '--' will be ignored,
-- and an empty file will abort the edit. If an error occurs while saving this file will be
-- reopened with the relevant failures.
-- 
`

test('all eight markers are written, each on its own line', () => {
  expect(
    writeEditFile(draftOf('widget', { Retain: 'x = 1', InterpretHealth: healthy })),
  ).toBe(`${head}---@rule: Retain
x = 1
---@rule: InterpretReplica
---@rule: InterpretComponent
---@rule: ReviseReplica
---@rule: InterpretStatus
---@rule: AggregateStatus
---@rule: InterpretHealth
${healthy}---@rule: InterpretDependency
`)
})

test('comments and blank lines in scripts survive both ways', () => {
  const draft = draftOf('widget', {
    Retain: '-- why\n---@param a table\nx = 1 -- how\n\n',
    InterpretDependency: 'y = 1\n',
  })
  expect(readEditFile(writeEditFile(draft))).toEqual({ draft, diagnostics: [] })
})

test("karmadactl's own file is read without its instructions, also as Windows saves it", () => {
  const text = `${instructions}${head}---@rule: Retain
-- This rule is used to retain runtime values to the desired specification.
  ---@rule: InterpretHealth
${healthy}---@rule: InterpretDependency
`
  expect(readEditFile(text).draft).toEqual(draftOf('widget'))
  expect(readEditFile(`\ufeff${text.replaceAll('\n', '\r\n')}`).draft).toEqual(draftOf('widget'))
})

test('a marker that karmadactl glued to the end of a script still starts its rule', () => {
  const { draft } = readEditFile(`${head}---@rule: Retain\nx = 1---@rule: InterpretReplica\ny = 1\n`)
  expect(draft.scripts).toEqual({ Retain: 'x = 1\n', InterpretReplica: 'y = 1\n' })
})

test('comments outside any script go to the top of the YAML, and come back', () => {
  const { draft } = readEditFile(`-- Owned by the shop team.\n\n${head}---@rule: Retain\n-- not needed yet\n`)

  expect(draft.scripts).toEqual({})
  expect(exportDraft(draft)).toMatch(/^# Owned by the shop team.\n# not needed yet\napiVersion:/)
  expect(writeEditFile(draft)).toMatch(/^-- Owned by the shop team.\n-- not needed yet\n---@name:/)
})

test.each([
  ['x = 1\ny = 2\n---@rule: Retain\n', 'code-before-rule', 4, 'after a `---@rule'],
  ['---@rule: interpretHealth\nx = 1\n', 'unknown-rule', 4, 'Did you mean InterpretHealth?'],
  ['---@rule: Retain\nx = 1\n---@rule: Retain\n', 'repeated-rule', 6, 'Retain'],
])('%j is refused rather than partly read', (body, id, line, words) => {
  const { draft, diagnostics } = readEditFile(head + body)
  expect(draft).toBeUndefined()
  expect(diagnostics).toMatchObject([
    { id, range: { start: { line } }, message: expect.stringContaining(words) },
  ])
})

test('a marker inside a YAML script does not make an edit file', () => {
  expect(isEditFile(instructions + head)).toBe(true)
  expect(isEditFile(manifest('retention:\n  luaScript: |\n    ---@rule: Retain'))).toBe(false)
})

test('any text gives a draft or an error, never an exception', () => {
  const unit = fc.constantFrom(
    '---@rule: ',
    '---@name:',
    'Retain',
    '--',
    '\n',
    '\r',
    ' ',
    'x',
    ': ',
    '\0',
    '#',
  )
  fc.assert(
    fc.property(fc.string({ unit, maxLength: 30 }), (text) => {
      const { draft, diagnostics } = readEditFile(text)
      expect(draft === undefined).toBe(diagnostics.length > 0)
      if (draft)
        expect(readCustomizations(exportDraft(draft)).customizations[0].scripts).toEqual(draft.scripts)
    }),
    { seed: 7, numRuns: 300 },
  )
})
