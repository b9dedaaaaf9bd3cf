import { expect, test } from 'vitest'
import { unpackLink } from '../../workspace/link.ts'
import { healthCase, healthRules, rulepad } from '../testing/run.ts'

const old = healthRules('return obj.status ~= nil and obj.status.up == true')
const files = {
  'old/w/customizations.yaml': old,
  'new/moved.yaml': healthRules('return obj.status.up == true'),
  'same.yaml': healthRules('return (obj.status or {}).up == true').replace('name: widget', 'name: renamed'),
  'failing.yaml': healthRules('error("one")'),
  'broken.yaml': 'a: [',
}

test('a difference is shown with its place, the input and both answers', async () => {
  expect(await rulepad('diff old new', files)).toEqual({
    exit: 1,
    stderr: '',
    stdout: `new/moved.yaml:10:5: example.io/v1 Widget InterpretHealth: differs
  status is absent: unhealthy -> fails

  the script now fails, for an object without status (made up)
    observed:
      apiVersion: example.io/v1
      kind: Widget
      metadata:
        name: example
        namespace: shop
    before (-) and after (+):
      -healthy: false
      +error: "<string>:2: attempt to index a non-table object(nil) with key 'up'"

1 operation: 1 with a difference.
`,
  })
})

test.each([
  ['old same.yaml', 0, /no difference on \d+ inputs, which ran 2 of 2 old and 2 of 2 new lines/],
  ['- old', 0, /^No difference: no script has changed/],
  ['- failing.yaml', 1, /differs/],
  ['old broken.yaml', 2, /broken.yaml:1:\d+: error/],
  ['old missing', 2, /does not exist/],
  ['- -', 2, /standard input cannot/],
  ['old', 2, /missing required argument/],
  ['old new --base localhost', 2, /--base/],
])('`diff %s` exits %d', async (args, exit, words) => {
  const run = await rulepad(`diff ${args}`, files, old)

  expect(run.stdout + run.stderr).toMatch(words)
  expect(run.exit).toBe(exit)
})

test('what could not be compared is trouble, in every format', async () => {
  for (const format of ['text', 'json', 'markdown']) {
    const { exit, stdout } = await rulepad(
      `diff - failing.yaml --format ${format}`,
      files,
      healthRules('error()'),
    )
    expect({ exit, stdout }).toEqual({ exit: 2, stdout: expect.stringContaining('Both versions fail') })
  }
})

test("the old folder's cases are inputs too", async () => {
  const secret = (word) => healthRules(`return string.reverse(obj.status.word) == "${word}"`)
  const versions = { 'a/customizations.yaml': secret('xyz'), 'b/customizations.yaml': secret('xyy') }
  const withCase = { ...versions, 'a/testdata/a.yaml': healthCase('c', '{word: zyx}', true) }

  expect(JSON.parse((await rulepad('diff a b --format json', withCase)).stdout).differences).toMatchObject([
    { input: { observed: expect.stringContaining('word: zyx') } },
  ])
})

test('Markdown has a diff of the answers, and a link that opens the input with both versions', async () => {
  const { stdout } = await rulepad('diff old new --format markdown --base https://example.io/pad/', files)

  expect(stdout).toContain('- `example.io/v1 Widget InterpretHealth`: **differs**')
  expect(stdout).toContain('```diff\n-healthy: false\n+error: ')
  const { workspace } = await unpackLink(new URL(/\(<(.*)>\)/.exec(stdout)[1]).hash)
  expect(workspace).toMatchObject({
    operation: 'InterpretHealth',
    draft: { scripts: { InterpretHealth: expect.stringContaining('return obj.status.up') } },
    samples: { observed: expect.stringContaining('kind: Widget') },
    installed: expect.stringContaining('obj.status ~= nil'),
  })
})
