import { expect, test } from 'vitest'
import { clusters, deployment, overriding, placing, replacing, yamlOf } from '../../policy/testing/objects.ts'
import { healthRules, rulepad } from '../testing/run.ts'

const web = deployment()
const files = {
  'web.yaml': yamlOf(web),
  'clusters.yaml': yamlOf(clusters),
  'place.yaml': yamlOf(placing(web)),
}
const failing = { 'tweak.yaml': yamlOf(overriding(web, replacing('/spec/colour', 'red'))) }

test('--all-kinds judges a repository that has only policies', async () => {
  expect(await rulepad('check . --all-kinds --fail-on unchecked', files)).toMatchObject({
    stdout: expect.stringContaining('1 policy: 0 errors, 0 warnings'),
    exit: 0,
  })
  expect(await rulepad('check . --all-kinds', { ...files, ...failing })).toMatchObject({
    stdout: expect.stringMatching(/^tweak\.yaml:\d+:\d+: error: .*\[override-fails\]/),
    exit: 1,
  })
})

test('without the flag, policies are named as not checked', async () => {
  const { stdout, exit } = await rulepad('check .', {
    ...files,
    ...failing,
    'rules.yaml': healthRules('return true'),
  })

  expect(stdout).toContain('Not checked: OverridePolicy shop/tweak. To judge policies, add --all-kinds.')
  expect(exit).toBe(0)
})

test.each([
  ['a misspelt kind', yamlOf({ ...placing(web), kind: 'PropogationPolicy' })],
  ['broken YAML', `${yamlOf(placing(web))}  a: [`],
])('a policy with %s is an error, said once', async (_, text) => {
  const { stdout, exit } = await rulepad('check . --all-kinds', { ...files, 'other.yaml': text })

  expect(stdout.match(/^other\.yaml.*error/gm)).toHaveLength(1)
  expect(exit).toBe(1)
})
