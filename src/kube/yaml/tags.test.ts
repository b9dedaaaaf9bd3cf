import { expect, test } from 'vitest'
import { applyEdits } from '../../text/edits.ts'
import { readDocuments } from '../documents.ts'

function mended(text) {
  const { diagnostics } = readDocuments(text)
  expect(diagnostics).toMatchObject([{ severity: 'error', message: expect.stringContaining('in quotes') }])
  return readDocuments(applyEdits(text, diagnostics[0].fix.edits)).documents[0].value
}

const rules = [
  '!has(self.a) || self.b',
  '!has(self.a) && self.b',
  '! has(self.a)',
  '!self.b',
  '!(a && b)',
  '!a || b',
  '!self.a == true',
  '!("x" in self.m)',
  "!self.l.exists(x, x == 'a')",
]

test.each(rules)('the unquoted rule %s is refused, and its fix quotes it', (rule) => {
  expect(mended(`v:\n- rule: ${rule} # why\n  message: m\n`)).toEqual({ v: [{ rule, message: 'm' }] })
  expect(mended(`v:\r\n  - ${rule}\r\n  - b\r\n`)).toEqual({ v: [rule, 'b'] })
  expect(mended(`v: {rule: ${rule}, message: m}\n`)).toEqual({ v: { rule, message: 'm' } })
  expect(mended(`rule: ${rule}\n  + 1\nb: 1`)).toEqual({ rule: `${rule} + 1`, b: 1 })
})

test('a tag that was meant is read as Kubernetes reads it', () => {
  expect(readDocuments('a: !Ref name\nb: !!str 1\nc: !Map\n  d: 1').documents[0].value).toEqual({
    a: 'name',
    b: '1',
    c: { d: 1 },
  })
})

test('an unquoted test placeholder is not taken for a Helm template', () => {
  expect(mended('output:\n  time: {{EXCLUDE}}\n')).toEqual({ output: { time: '{{EXCLUDE}}' } })
})
