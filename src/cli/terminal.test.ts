import { expect, onTestFinished, test, vi } from 'vitest'
import { withSafeOutput } from './terminal.ts'
import { healthCase, healthRules, rulepad, widgetYaml } from './testing/run.ts'

/** As YAML spells it: clear the screen in two ways, return to the margin, and start a line. */
const hostile = String.raw`\e[2J\x9b2J\rX\nforged`
const folder = 'w\x1b[2J\nforged'
const rules = healthRules('print("\\27[2J\\rX"); return obj.status.up')
  .replace('name: widget', `name: "${hostile}"`)
  .replace('spec:\n', `spec:\n  "${hostile}": 1\n`)
const files = {
  [`${folder}/customizations.yaml`]: rules,
  [`${folder}/testdata/a.yaml`]: `${healthCase(`"${hostile}"`, '{}', true)}"${hostile}": 1\n`,
  'w.yaml': widgetYaml,
}

test.each([
  'check .',
  'check . --format json',
  'test .',
  'interpret -f w*forged --check',
  'interpret -f w*forged --operation InterpretHealth --observed-file w.yaml',
  `check ${folder}/missing.yaml`,
])('%j prints no escape, and no name starts a line', async (args) => {
  const { stdout, stderr } = await rulepad(args, files)

  expect(stdout + stderr).toContain('forged')
  expect(stdout + stderr).not.toMatch(/(?![\n\t])\p{Cc}|^\s*forged/mu)
})

test('JSON still holds the very text', async () => {
  const { problems } = JSON.parse((await rulepad('check . --format json', files)).stdout)

  expect(problems[0].file).toBe(`${folder}/customizations.yaml`)
  expect(problems.find(({ id }) => id === 'unknown-field').message).toContain('\x1b[2J\x9b2J\rX\nforged')
})

test('a terminal is shown the progress of a long run, which the result then replaces', () => {
  let now = 0
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => now)
  onTestFinished(() => clock.mockRestore())
  const shown = (isTTY) => {
    let screen = ''
    const stream = { isTTY, columns: 8, write: (text) => (screen += text) }
    const host = withSafeOutput({ stdout: stream, stderr: stream })
    host.progress('too soon')
    now += 1000
    host.progress('1 of 2: a long path')
    host.stdout.write('done\n')
    return screen
  }

  expect(shown(true)).toBe('\r\x1b[K1 of 2:\r\x1b[Kdone\n')
  expect(shown(false)).toBe('done\n')
})
