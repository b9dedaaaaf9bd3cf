import { expect, test } from 'vitest'
import { examine } from '../examine.ts'
import { contextOf } from '../testing/customizations.ts'

const reflecting = (body) =>
  `function ReflectStatus(obj)\n  local a, b, spec = 1, 2, obj.spec or {}\n  ${body}\n  return { a = a, b = b }\nend`

async function findingsOn(release, script) {
  const { findings } = await examine(contextOf(script, { release }))
  return findings.map(({ id, severity, message }) => `${severity} ${id}: ${message}`)
}

test.each([
  ['1.17', '1.18', reflecting('a, b = b, a')],
  ['1.17', '1.18', reflecting('a = spec.scale and spec.scale.min')],
  ['1.9', '1.18', reflecting('a = spec.goto')],
  ['1.17', '1.18', reflecting('a = (a - 7) % 3')],
  ['1.10', '1.13', reflecting('a = ("a-b"):gsub("-", "")')],
  [
    '1.9',
    '1.10',
    'function GetDependencies(obj) return { { kind = "Secret", name = "a", namespace = obj.metadata.namespace } } end',
  ],
])('on %s, a note names %s: %s', async (release, later, script) => {
  const note = new RegExp(`^info upgrade-changes: After an upgrade to (Karmada )?${later},`)
  expect(await findingsOn(release, script)).toEqual([expect.stringMatching(note)])
  expect((await findingsOn(undefined, script)).join()).not.toContain('upgrade-changes')
})

test('a script that every release runs alike gets no note', async () => {
  expect(await findingsOn('1.9', reflecting('a = math.max(a, b) % 2'))).toEqual([])
})

test('a fault of the older release is a warning there, and nothing on the newer', async () => {
  const script = reflecting('a = spec.scale and spec.scale.min or a')
  expect(await findingsOn('1.17', script)).toContainEqual(expect.stringMatching(/^warning dialect-trap/))
  expect(await findingsOn('1.18', script)).toEqual([])
})
