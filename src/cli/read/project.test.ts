import { strToU8, zipSync } from 'fflate'
import { expect, test } from 'vitest'
import { healthCase, healthRules, rulepad } from '../testing/run.ts'

const rules = healthRules('return obj.status ~= nil and obj.status.up == 1')
const project = {
  'w/customizations.yaml': rules,
  'w/testdata/a-test.yaml': healthCase('up', '{up: 1}', true),
}
const latin1 = (text) => Buffer.from(`# José\n${text}`, 'latin1')

test.each([
  ['values.yaml', latin1('a: 1'), 'not UTF-8'],
  ['big.json', Buffer.alloc(12 * 2 ** 20, ' '), 'limit of 10 MiB'],
  ['gone.yaml', { link: 'nowhere' }, 'ENOENT'],
  ['w/testdata/Thumbs.db', Buffer.from([0xd0, 0xcf, 0x11]), 'not UTF-8'],
  ['w/testdata/README.md', 'These are: the cases: of w', 'no test case'],
])('%s is named as not checked, and the rest goes on', async (path, content, cause) => {
  const files = { ...project, [path]: content }
  const named = new RegExp(`^${path}: info: Not checked: .*${cause}`, 'm')

  const checked = await rulepad('check .', files)
  const tested = await rulepad('test .', files)

  expect(checked).toMatchObject({ exit: 0, stdout: expect.stringMatching(named) })
  expect(checked.stdout).toMatch(/^1 customization: 0 errors, 0 warnings, 1 not checked$/m)
  expect(tested).toMatchObject({ exit: 0, stdout: expect.stringContaining('1 passed, 0 failed') })
  if (path.includes('testdata')) expect(tested.stdout).toMatch(named)
  expect((await rulepad('check . --fail-on unchecked', files)).exit).toBe(1)
})

test.each([
  ['check .', 'x/rules.yaml', latin1(rules), '1 customization: 1 error'],
  ['check .', 'x/customizations.yaml', { link: 'nowhere' }, '1 customization: 1 error'],
  ['check w values.yaml', 'values.yaml', latin1(''), '1 customization: 1 error'],
  ['test .', 'a/customizations.yaml', latin1(rules), '1 passed, 1 failed'],
  ['test .', 'w/testdata/0-test.yaml', latin1(''), '1 passed, 1 failed'],
  ['test w.zip w', 'w.zip', 'no zip', '1 passed, 1 failed'],
])('`%s` fails on an unreadable %s, which it was meant to read', async (args, path, content, summary) => {
  const { exit, stdout } = await rulepad(args, { ...project, [path]: content })

  expect(exit).toBe(1)
  expect(stdout).toContain(`${path}: error: `)
  expect(stdout).toContain(summary)
})

test.each([
  ['as exported', (path) => path],
  ['with ./ before each name', (path) => `./${path}`],
  ['with backslashes', (path) => path.replaceAll('/', '\\')],
])('a zip %s is read as a folder', async (_, spell) => {
  const entries = Object.entries(project).map(([path, text]) => [spell(path), strToU8(text)])
  const zip = zipSync(Object.fromEntries(entries))

  expect((await rulepad('test w.zip', { 'w.zip': zip })).stdout).toBe('1 passed, 0 failed\n')
})

test('too many cases in a file are refused, and a large one is run', async () => {
  const padded = `${healthCase('up', '{}', true)}description: ${'x'.repeat(2 ** 20)}\n`
  const withCases = (text) => ({ ...project, 'w/testdata/b-test.yaml': text })

  expect((await rulepad('test .', withCases('a: 1\n---\n'.repeat(5001)))).stdout).toMatch(
    /limit is 5000.*\n1 passed, 1 failed/,
  )
  expect((await rulepad('check .', withCases(padded))).stdout).toContain('[case-failed]')
})
