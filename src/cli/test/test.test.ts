import { expect, test } from 'vitest'
import { healthCase, healthRules, rulepad } from '../testing/run.ts'

const project = {
  'a/Widget/customizations.yaml': healthRules('return obj.status.ready == true'),
  'a/Widget/testdata/health.yaml': `${healthCase('up', '{ready: true}', true)}---\n${healthCase('down', '{}', false)}`,
  'a/Widget/testdata/.DS_Store': '\0',
  'a/notes.yaml': '{{ not yaml',
}
const withScript = (body) => ({ ...project, 'a/Widget/customizations.yaml': healthRules(body) })

test.each(['.', 'a/Widget', 'a/Widget/customizations.yaml', 'a a/Widget'])(
  '`test %s` runs each case once',
  async (paths) => {
    expect(await rulepad(`test ${paths}`, project)).toEqual({
      stdout: '2 passed, 0 failed\n',
      stderr: '',
      exit: 0,
    })
  },
)

test('a wrong result shows its place and a diff', async () => {
  expect(await rulepad('test a', withScript('return true'))).toMatchObject({
    exit: 1,
    stdout: `a/Widget/testdata/health.yaml:6:1: FAIL InterpretHealth: down
  - expected
  + actual

  -healthy: false
  +healthy: true

1 passed, 1 failed
`,
  })
})

test("an error shows the script's line in the YAML file", async () => {
  const { stdout } = await rulepad('test a', withScript('return obj.spec.ready'))
  expect(stdout).toContain('a/Widget/customizations.yaml:13:11: in the InterpretHealth script')
  expect(stdout).toMatch(/0 passed, 2 failed\n$/)
})

test("the cases of a kind share one VM, as in Karmada's suite", async () => {
  const { stdout } = await rulepad(
    'test a',
    withScript('seen = seen or obj.status.ready; return seen == true'),
  )
  expect(stdout).toContain('FAIL InterpretHealth: down')
})

test.each([
  ['a/Widget/testdata/broken.yaml', 'name: [', '2 passed, 1 failed'],
  ['a/Widget/testdata/object.yaml', 'kind: Widget', '2 passed, 1 failed'],
  ['a/Widget/customizations.yaml', 'kind: [', '0 passed, 1 failed'],
])('an unreadable %s is a failure', async (path, text, summary) => {
  const { stdout, exit } = await rulepad('test a', { ...project, [path]: text })
  expect(exit).toBe(1)
  expect(stdout).toMatch(new RegExp(`^${path}:1:\\d+: error: .*\n${summary}\n$`))
})

test('finding no case is a failure', async () => {
  expect(await rulepad('test .', { 'customizations.yaml': healthRules('return true') })).toEqual({
    exit: 1,
    stdout: expect.stringMatching(/^customizations.yaml: .*no-cases.\n0 passed, 0 failed, 1 not checked\n$/),
    stderr: expect.stringContaining('found no test case'),
  })
})

test('a case kept from a finding fails until the script is mended', async () => {
  const kept = `${healthCase('kept', '{ready: true}', true)}withoutFinding: global-leak\n`
  const run = (body) =>
    rulepad('test .', { 'customizations.yaml': healthRules(body), 'testdata/kept.yaml': kept })
  const leaking = 'if obj.status and obj.status.ready then up = true end\n  return up == true'

  expect(await run(leaking)).toMatchObject({
    exit: 1,
    stdout: expect.stringMatching(/FAIL InterpretHealth: kept\n.*\[global-leak\]\n/),
  })
  expect(await run(`local up\n  ${leaking}`)).toMatchObject({ exit: 0, stdout: '1 passed, 0 failed\n' })
})

test("--karmada-version runs the cases with that release's library", async () => {
  const files = withScript('return math.abs(-1) == 1 and obj.status.ready == true')

  expect((await rulepad('test a', files)).exit).toBe(0)
  expect((await rulepad('test a --karmada-version 1.4.0', files)).exit).toBe(1)
})
