import { expect, test } from 'vitest'
import { applyEdits } from '../text/edits.ts'
import { explainFailure } from './explain-failure.ts'
import { inspectionOf, markedText, run, widget } from './testing/scripts.ts'

function explain(body) {
  const inspection = inspectionOf(`function InterpretHealth(obj)\n  ${body}\nend`, {
    object: widget({ status: { ready: true } }),
  })
  const { script } = inspection
  const { id, message, range, fix } = explainFailure(script, run(inspection).error)
  const afterFix = fix && run({ ...inspection, script: applyEdits(script, fix.edits) }).results
  return { id, message, marks: markedText(script, range), afterFix }
}

test("a nil index keeps Karmada's words and names the path", () => {
  expect(explain('return obj.status.ready and obj.spec.tls.enabled')).toEqual({
    id: 'nil-index',
    message:
      "<string>:2: attempt to index a non-table object(nil) with key 'enabled'\n`obj.spec.tls` is nil.",
    marks: 'obj.spec.tls',
  })
})

test.each([
  ['where it fails', 'return obj.staus.ready', 'obj.staus'],
  ['in an earlier declaration', 'local s = obj.Status\n  return s.ready', 's'],
])('a typo %s gets its near match and a fix', (_, body, marks) => {
  expect(explain(body)).toMatchObject({
    message: expect.stringContaining('Did you mean `status`?'),
    marks,
    afterFix: { healthy: true },
  })
})

test('a syntax error has its replacement as a fix', () => {
  expect(explain('return obj.status != nil')).toMatchObject({ id: 'syntax', afterFix: { healthy: true } })
})

test('any other error marks its line', () => {
  expect(explain('error("no")')).toMatchObject({
    id: 'script-error',
    message: '<string>:2: no',
    marks: 'error("no")',
  })
})
