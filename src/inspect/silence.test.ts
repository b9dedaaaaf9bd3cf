import { expect, test } from 'vitest'
import { applyEdits } from '../text/edits.ts'
import { LineIndex } from '../text/positions.ts'
import { silence, silencesIn, withSilencesRepeated } from './silence.ts'

const id = 'status-missing'
const lineWith = (script: string, text: string) => new LineIndex(script).positionAt(script.indexOf(text)).line
const isSilenced = (script: string, text: string) => silencesIn(script)(id, lineWith(script, text))

function silenced(script: string, text: string) {
  const start = script.indexOf(text)
  const range = new LineIndex(script).rangeAt(start, start + text.length)
  return applyEdits(script, silence(script, { id, severity: 'warning', message: '', range }).edits)
}

test.each([
  ['above', `-- rulepad:ignore ${id}\nlocal ok = a\n  and obj.status.x\n  and b\nlocal next = 1`],
  ['after', `local ok = a\n  and obj.status.x\n  and b -- rulepad:ignore ${id}\nlocal next = 1`],
  ['above a condition', `-- rulepad:ignore ${id}\nif\n  a\n  and obj.status.x\nthen\n  local next = 1\nend`],
  [
    'above an elseif',
    `if next then\n  -- rulepad:ignore ${id}\nelseif\n  a\n  and obj.status.x\nthen\n  b = 1\nend`,
  ],
])('a comment %s covers a statement that is spread over lines, and no other', (_, script) => {
  expect(isSilenced(script, 'obj.status.x')).toBe(true)
  expect(isSilenced(script, 'next')).toBe(false)
})

test('a comment above a function does not cover its body', () => {
  expect(isSilenced(`-- rulepad:ignore ${id}\nfunction F(obj)\n  return obj.status.x\nend`, 'obj.s')).toBe(
    false,
  )
})

test('the comment goes above the statement, never into a string', () => {
  expect(silenced('  local s = [[a\nb]] .. obj.status.x\n', 'obj.status')).toBe(
    `  -- rulepad:ignore ${id}\n  local s = [[a\nb]] .. obj.status.x\n`,
  )
})

test('a statement that shares its line gets a line of its own, as formatting would give it', () => {
  expect(silenced('  if a then return obj.status.x end\n', 'obj.status')).toBe(
    `  if a then\n  -- rulepad:ignore ${id}\n  return obj.status.x end\n`,
  )
})

test.each([
  `-- rulepad:ignore ${id}\nif obj.a then return obj.status.x end\nlocal next = 1`,
  `if obj.a then return obj.status.x end -- rulepad:ignore ${id}\nlocal next = 1`,
  `b = obj.a; c = obj.status.x -- rulepad:ignore other, ${id}\nlocal next = 1`,
])('a comment on several statements covers the same ones once each has its own line: %j', (script) => {
  const spread = withSilencesRepeated(script).replace(/ (?=return|end|c =)/g, '\n')
  expect(['obj.a', 'obj.status.x', 'next'].map((text) => isSilenced(spread, text))).toEqual([
    true,
    true,
    false,
  ])
})

test('a comment on one statement is not repeated', () => {
  const script = `-- rulepad:ignore ${id}\nif obj.a then\n  return obj.status.x -- rulepad:ignore ${id}\nend`
  expect(withSilencesRepeated(script)).toBe(script)
})
