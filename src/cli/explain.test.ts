import { fileURLToPath } from 'node:url'
import { expect, test } from 'vitest'
import { rulepad, widgetYaml } from './testing/run.ts'

const sample = fileURLToPath(new URL('../fleet/recorded/incident-ready-count-stuck', import.meta.url))

test('explain names the cause first, with its place, and exits 1', async () => {
  const { stdout, exit } = await rulepad(['explain', sample])

  expect(stdout.split('\n')[1]).toContain(
    '1. AggregateStatus fails for member3 on line 5: cannot perform add',
  )
  expect(stdout).toContain('customizations.yaml:33:')
  expect(exit).toBe(1)
})

test('explain prints the same as JSON', async () => {
  const { stdout, exit } = await rulepad(['explain', '--format', 'json', sample])

  expect(JSON.parse(stdout).causes).toMatchObject([
    {
      template: 'Nettle/nettle/cart',
      kind: 'fails',
      operation: 'AggregateStatus',
      clusters: ['member3'],
      line: 5,
    },
  ])
  expect(exit).toBe(1)
})

test('without a cause it exits 0, and says what was not checked', async () => {
  const { stdout, exit } = await rulepad('explain -', {}, `${widgetYaml}metadata: { name: w }\n`)

  expect(stdout).toContain('Not checked: The binding was not given')
  expect(exit).toBe(0)
})

test.each([
  ['a: [', 'a.yaml:1:'],
  ['', 'found no template'],
])('the file %j is an error', async (text, part) => {
  expect(await rulepad('explain .', { 'a.yaml': text })).toMatchObject({
    stderr: expect.stringContaining(part),
    exit: 1,
  })
})
