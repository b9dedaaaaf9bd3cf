import { expect, test } from 'vitest'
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
