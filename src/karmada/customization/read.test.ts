import fc from 'fast-check'
import { expect, test } from 'vitest'
import { applyEdits } from '../../text/edits.ts'
import { exportDraft } from './export.ts'
import { positionInFile, readCustomizations, toDraft } from './read.ts'
import { draftOf, healthy, manifest, widget } from './testing/drafts.ts'

const health = manifest('healthInterpretation:\n  luaScript: |\n    return 1')
const json = (name) => ({
  apiVersion: 'config.karmada.io/v1alpha1',
  kind: 'ResourceInterpreterCustomization',
  metadata: { name },
  spec: { target: widget, customizations: { healthInterpretation: { luaScript: healthy } } },
})

test('a draft holds the name, the target, the scripts that are set and its own document', () => {
  const text = manifest(
    'retention:\n  luaScript: ""\nreplicaRevision:\nhealthInterpretation:\n  luaScript: x = 1',
  )

  const { customizations, diagnostics } = readCustomizations(`kind: Widget\n---\n${text}`)

  expect(diagnostics).toEqual([])
  const [draft] = customizations.map(toDraft)
  expect(draft).toMatchObject({ name: 'widget', target: widget })
  expect(draft.scripts).toEqual({ InterpretHealth: 'x = 1' })
  expect(draft.source).toContain(text)
  expect(draft.source).not.toContain('kind: Widget\n---')
})

test.each([
  ['a List', { apiVersion: 'v1', kind: 'List', items: [json('a'), { kind: 'Secret' }, json('b')] }],
  ['a bare array', [json('a'), json('b')]],
])('%s gives each of its customizations', (_, value) => {
  expect(readCustomizations(JSON.stringify(value)).customizations.map(({ name }) => name)).toEqual(['a', 'b'])
})

test.each([
  ['luaScript', 'luascript'],
  ['luaScript', 'script'],
  ['healthInterpretation', 'healthInterpreter'],
  ['healthInterpretation', 'InterpretHealth'],
  ['customizations', 'customization'],
  ['target', 'Target'],
])('the fix restores %s from %s', (right, wrong) => {
  const text = health.replace(`${right}:`, `${wrong}:`)

  const [problem, ...others] = readCustomizations(text).diagnostics

  expect(others).toEqual([])
  expect(problem).toMatchObject({ id: 'unknown-field', severity: 'warning' })
  expect(problem.message).toContain(`\`${right}\``)
  expect(applyEdits(text, problem.fix.edits)).toBe(health)
})

test('a fix keeps JSON valid', () => {
  const right = JSON.stringify(json('a'))
  const text = right.replace('luaScript', 'luascript')
  expect(applyEdits(text, readCustomizations(text).diagnostics[0].fix.edits)).toBe(right)
})

test('no fix is offered that would repeat a key', () => {
  const [problem] = readCustomizations(manifest('retention:\n  luaScript: a\n  luascript: b')).diagnostics
  expect(problem.id).toBe('unknown-field')
  expect(problem.fix).toBeUndefined()
})

test('a field at the wrong depth is told where it belongs', () => {
  const [problem] = readCustomizations(`${manifest('')}  retention:\n    luaScript: a\n`).diagnostics
  expect(problem.message).toContain('directly under spec.customizations')
})

test.each([
  ['a script without luaScript', manifest('retention: return 1'), 'field-type', 10],
  ['a number as the name', health.replace('name: widget', 'name: 7'), 'field-type', 4],
  ['a number as a label', health.replace('name: widget', 'labels: {a: 1}'), 'field-type', 4],
  ['another version', health.replace('v1alpha1', 'v1'), 'wrong-api-version', 1],
  ['a misspelt kind', health.replace('Customization', 'Customisation'), 'wrong-kind', 2],
  ['no kind', health.replace(/kind: Res.*\n/, ''), 'wrong-kind', 1],
  ['plain text', 'No resources found', 'not-an-object', 1],
])('%s is an error', (_, text, id, line) => {
  expect(readCustomizations(text)).toMatchObject({
    customizations: [],
    diagnostics: [{ id, severity: 'error', range: { start: { line } } }],
  })
})

test('a flood of entries is refused, and a flood of unknown fields is cut short', () => {
  expect(readCustomizations(`[${'{},'.repeat(20_000)}{}]`).diagnostics).toMatchObject([{ id: 'input-limit' }])
  const fields = Array.from({ length: 50 }, (_, i) => `field${i}: 1`).join('\n')
  expect(readCustomizations(manifest(fields)).diagnostics).toHaveLength(20)
})

test('a map as the kind is no kind', () => {
  expect(readCustomizations('kind: {toString: 1}').diagnostics).toMatchObject([{ id: 'not-an-object' }])
})

test('inherited names are ordinary unknown fields', () => {
  const { diagnostics } = readCustomizations(manifest('constructor: 1\n__proto__: {luaScript: a}'))
  expect(diagnostics.map(({ id }) => id)).toEqual(['unknown-field', 'unknown-field'])
})

test('a place in a script is found in the file', () => {
  const [customization] = readCustomizations(`# note\n${exportDraft(draftOf('a'))}`).customizations
  expect(positionInFile(customization, 'InterpretHealth', { line: 2, column: 3 })).toEqual({
    line: 14,
    column: 11,
  })
})

test('any value in any field gives a result, never an exception', () => {
  const field = fc.constantFrom('apiVersion', 'kind', 'metadata', 'spec')
  fc.assert(
    fc.property(field, fc.oneof(fc.jsonValue(), fc.constant({ toString: 1 })), (key, value) => {
      const { customizations, diagnostics } = readCustomizations(
        JSON.stringify({ ...json('a'), [key]: value }),
      )
      expect(customizations.length + diagnostics.length).toBeGreaterThanOrEqual(key === 'kind' ? 0 : 1)
    }),
    { seed: 3, numRuns: 200 },
  )
})
