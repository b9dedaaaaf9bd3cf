import { expect, test } from 'vitest'
import { healthRules, rulepad } from '../testing/run.ts'

const files = {
  'w.yaml': healthRules('return obj.status.up == true'),
  'pipe.yaml': healthRules('return obj.spec.mode == "a|b"'),
  'broken.yaml': healthRules('return ('),
}

test('the table is printed under the place of its script', async () => {
  expect(await rulepad('describe w.yaml', files)).toEqual({
    exit: 0,
    stderr: '',
    stdout: `w.yaml:10:5: example.io/v1 Widget InterpretHealth
  When (the first row that fits)  Answer
  status is absent                fails
  status.up is true               healthy
  otherwise                       unhealthy
`,
  })
})

test.each([
  ['w.yaml --format json', 0, '"subject": "status.up is true"'],
  ['pipe.yaml --format markdown', 0, '| `spec.mode is "a\\|b"` | `healthy` |'],
  ['broken.yaml', 2, 'Not checked: The script does not compile.'],
  ['missing.yaml', 1, 'does not exist'],
])('`describe %s` exits %d', async (args, exit, words) => {
  const run = await rulepad(`describe ${args}`, files)

  expect(run.stdout + run.stderr).toContain(words)
  expect(run.exit).toBe(exit)
})
