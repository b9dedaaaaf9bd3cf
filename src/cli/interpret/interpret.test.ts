import { describe, expect, test } from 'vitest'
import { bundledFolder } from '../../karmada/chain/kinds.ts'
import { exportDraft } from '../../karmada/customization/export.ts'
import { draftOf, manifest } from '../../karmada/customization/testing/drafts.ts'
import { readCases } from '../../karmada/testing/recorded.ts'
import { rulepad, widgetYaml } from '../testing/run.ts'

describe.each(['cli', 'check'])('recorded %s cases', (name) => {
  test.each(readCases(new URL(`./recorded/${name}.jsonl`, import.meta.url)))('$name', async (recorded) => {
    const { args = 'interpret -f customizations.yaml --check', customizations, stdin } = recorded

    const run = await rulepad(args, recorded.files ?? { 'customizations.yaml': customizations }, stdin)

    // karmadactl exits 0 after a failed script, and prints the part of a file that comes before a YAML error.
    expect(run.exit).toBe(recorded.expect.stderr ? 1 : recorded.expect.exit)
    if (recorded.expect.stderr) expect(run.stderr).not.toBe('')
    else expect(run.stdout).toBe(recorded.expect.stdout)
  })
})

const files = {
  'rules/a.yaml': exportDraft(
    draftOf('a', {
      ReviseReplica: 'function ReviseReplica(obj, count) return {kind = "Widget", count = count} end',
      AggregateStatus: 'function AggregateStatus(obj, items) return {kind = type(items)} end',
      InterpretHealth: 'function InterpretHealth(obj)\n  print("asked")\n  return obj.status.ready\nend\n',
    }),
  ),
  'rules/b.yaml': exportDraft(draftOf('b', { InterpretReplica: 'function GetReplicas() return 7 end' })),
  'object/w.yaml': widgetYaml,
  'empty.yaml': '',
}
const run = (flags, stdin) => rulepad(`interpret ${flags}`, files, stdin)

test('a failed script exits 1 and names its line in the YAML file', async () => {
  const { stdout, stderr, exit } = await run('-f rules --operation InterpretHealth --observed-file object')

  expect({ stdout, exit }).toEqual({ stdout: 'asked\n', exit: 1 })
  expect(stderr).toMatch(
    /^Execute InterpretHealth error: <string>:3: attempt to index.*\nrules\/a.yaml:20:11: /,
  )
})

test.each([
  '-f rules/a.yaml,rules/b.yaml',
  '-f=rules/b.yaml',
  '-frules/b.yaml',
  '-Rf rules',
  '-f rules --recursive=true --check=false',
  '-f r?les/[a-b].*',
  '-f rules --kubeconfig config --karmada-context karmada',
])("karmadactl's spelling `%s` works", async (flags) => {
  expect((await run(`${flags} --operation interpretreplica --desired-file object/w.yaml`)).stdout).toContain(
    '\n7\n',
  )
})

test.each([
  ['-1', -1],
  ['010', 8],
  ['0x10', 16],
  ['1_000', 1000],
])('--desired-replica %s is %d, as in Go', async (text, count) => {
  const { stdout } = await run(
    `-f rules --operation ReviseReplica --desired-file - --desired-replica ${text}`,
    widgetYaml,
  )
  expect(stdout).toContain(`count: ${count}\n`)
})

test('items are nil without a status file, and a table with an empty one', async () => {
  const flags = '-f rules --operation AggregateStatus --desired-file object'
  expect((await run(flags)).stdout).toContain('kind: nil')
  expect((await run(`${flags} --status-file empty.yaml`)).stdout).toContain('kind: table')
})

test.each([
  ['--check', 'name the customizations with -f'],
  ['-f rules --edit', 'playground'],
  ['-f https://example.invalid/a.yaml --check', 'curl'],
  ['-f - --status-file -', 'standard input cannot be used for multiple'],
  ['-f rules/*.json --check', 'does not exist'],
  ['-f rules --desired-replica 2147483648', '32 bits'],
  ['-f rules --desired-replica 08', 'whole number'],
  ['-f rules --operation Retain --observed-file empty.yaml', 'get 0 objects'],
  ['-f rules --operation Retain --observed-file rules', 'get 2 objects'],
  ['-f rules --operation InterpretHealth --observed-file rules/b.yaml', "object's kind"],
])('`%s` fails and says why', async (flags, words) => {
  expect(await run(flags)).toEqual({ exit: 1, stdout: '', stderr: expect.stringContaining(words) })
})

test.each([
  [Buffer.from('\ufeffkind: A', 'utf16le'), 'not UTF-8'],
  [Buffer.alloc(11 * 2 ** 20, '#'), 'limit of 10 MiB'],
])('unreadable bytes %# are refused', async (bytes, words) => {
  expect((await rulepad('interpret -f a --check', { a: bytes })).stderr).toContain(words)
})

test('--check keeps its widest column, and warns on standard error only', async () => {
  const wide = exportDraft(draftOf('wide', {}, { apiVersion: 'a.long.group.example.io/v1', kind: 'Widget' }))

  const { stdout, stderr, exit } = await run('-f - --check', `${wide}---\n${manifest('Retention: {}')}`)

  expect(exit).toBe(0)
  expect(stdout).toContain(`\n${'TARGET: example.io/v1 Widget'.padEnd(44)}\n`)
  expect(stderr).toMatch(/^STDIN:20:5: warning: .*`retention`/)
})

test('--chain names who answers, and needs no customization', async () => {
  const deployment = 'apiVersion: apps/v1\nkind: Deployment\nspec: {replicas: 3}\n'
  const flags = '--chain --operation InterpretReplica --desired-file -'

  expect((await run(flags, deployment)).stdout).toMatch(/^# source: built-in\n---\n.*\n3\n/)
  expect((await run(`${flags} -f rules`, widgetYaml)).stdout).toMatch(
    /^# source: customization\n---\n.*\n7\n/,
  )
})

test('a bundled script is not checked until --bundled gives it', async () => {
  const target = { apiVersion: 'kyverno.io/v1', kind: 'Policy' }
  const script = { InterpretHealth: 'function InterpretHealth() return false end' }
  const checkout = { [`k/${bundledFolder}/p/customizations.yaml`]: exportDraft(draftOf('p', script, target)) }
  const ask = (flag) =>
    rulepad(
      `interpret ${flag} --operation InterpretHealth --observed-file -`,
      checkout,
      JSON.stringify(target),
    )

  expect(await ask('--chain')).toMatchObject({ exit: 1, stderr: expect.stringContaining('Not checked') })
  expect((await ask('--bundled k')).stdout).toMatch(/^# source: bundled\n---\n.*\nfalse\n$/)
})
