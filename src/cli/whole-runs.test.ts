import { readdirSync, readFileSync } from 'node:fs'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { exportDraft } from '../karmada/customization/export.ts'
import { draftOf } from '../karmada/customization/testing/drafts.ts'
import { readDocuments } from '../kube/documents.ts'
import { folderWith, healthCase, healthRules, rulepad, widgetYaml } from './testing/run.ts'

const sound = healthRules('return obj.status ~= nil and obj.status.up == true')
const up = healthCase('up', '{up: true}', true)
const joined = (count, each) => Array.from({ length: count }, (_, i) => each(i)).join('---\n')

describe('no verdict depends on the clock', () => {
  const incident = new URL('../fleet/recorded/incident-ready-count-stuck/', import.meta.url)
  // The remark keeps the second run from being answered out of the first one's cache.
  const filesWith = (remark) => ({
    'new/customizations.yaml': healthRules(
      `for _ = 1, 3000 do end -- ${remark}\n  return obj.status.up == true`,
    ),
    'new/testdata/all.yaml': joined(3, () => up),
    'old/customizations.yaml': healthRules('return obj.status.up == true'),
    ...Object.fromEntries(
      readdirSync(incident).map((name) => [`incident/${name}`, readFileSync(new URL(name, incident))]),
    ),
  })

  test.each(['check new --details', 'test new', 'diff old new', 'explain incident'])('`%s`', async (args) => {
    let now = performance.now()
    const clock = vi.spyOn(performance, 'now').mockImplementation(() => (now += 5000))
    onTestFinished(() => clock.mockRestore())
    const hurried = await rulepad(args, filesWith('a'))
    clock.mockRestore()

    expect(hurried).toEqual(await rulepad(args, filesWith('b')))
    expect(hurried.exit).not.toBe(2)
  })
})

test('check runs the last of 3,000 cases', async () => {
  const cases = (last) =>
    joined(3000, (i) => healthCase(`case ${i}`, `{up: true, n: ${i}}`, i < 2999 || last))
  const check = (last) =>
    rulepad('check . --fail-on warning', { 'customizations.yaml': sound, 'testdata/all.yaml': cases(last) })

  expect(await check(false)).toMatchObject({ exit: 1, stdout: expect.stringContaining('"case 2999" fails') })
  expect((await check(true)).exit).toBe(0)
})

test('a run that could not finish exits 2, and says so in each format', async () => {
  const named = (i) => exportDraft(draftOf(`w${i}`, undefined, { apiVersion: 'v1', kind: `Kind${i}` }))
  const { run } = folderWith({ 'many.yaml': joined(501, named) })

  expect(await run('check .')).toMatchObject({ exit: 2, stdout: expect.stringContaining('did not finish') })
  expect(JSON.parse((await run('check . --format json')).stdout).finished).toBe(false)
  expect(
    JSON.parse((await run('check . --format sarif')).stdout).runs[0].invocations[0].executionSuccessful,
  ).toBe(false)
})

test('test exits 2 when a case gets no verdict, and runs the cases after one that never ends', async () => {
  const kept = { 'customizations.yaml': sound, 'testdata/a.yaml': `${up}withoutFinding: not-in-schema\n` }
  const endless = {
    'customizations.yaml': healthRules('while obj.status.loop do end\n  return true'),
    'testdata/a.yaml': `${healthCase('loops', '{loop: true}', true)}---\n${up}`,
  }

  expect((await rulepad('test .', kept)).exit).toBe(2)
  expect(await rulepad('test .', endless)).toMatchObject({
    exit: 1,
    stdout: expect.stringMatching(/1 passed, 1 failed\n$/),
  })
})

describe('no line starts with ::', () => {
  const script = (raises) =>
    healthRules(
      `print("::error::a\\n   ::stop-commands::b")\n  ${raises ? 'error("c\\n::warning::d")' : 'return false'}`,
    )
  const files = {
    '::set-output/customizations.yaml': script(true),
    '::set-output/testdata/a.yaml': up.replace('name: up', 'name: "e\\n::notice::f"'),
    'old.yaml': script(false),
    'w.yaml': `${widgetYaml}status: {'::g': "h\\n::error::i\\n"}`,
    'echo.yaml': exportDraft(
      draftOf('echo', { InterpretStatus: 'function ReflectStatus(obj) return obj.status end' }),
    ),
  }

  test.each([
    'check ::set-output',
    'check ::set-output --format json',
    'check ::set-output --format sarif',
    'test ::set-output --coverage',
    'test ::set-output --format junit',
    'diff old.yaml ::set-output',
    'diff old.yaml ::set-output --format markdown',
    'interpret -f ::set-output --operation InterpretHealth --observed-file w.yaml',
    'interpret -f old.yaml --operation InterpretHealth --observed-file w.yaml',
  ])('`%s`', async (args) => {
    const { stdout, stderr } = await rulepad(args, files)
    expect(stdout + stderr).toMatch(/error|warning/)
    expect(`${stdout}\n${stderr}`).not.toMatch(/^\s*::/m)
  })

  test('but those that --format github means to write', async () => {
    const lines = (await rulepad('check ::set-output --format github', files)).stdout.trimEnd().split('\n')
    expect(lines.slice(0, -1).filter((line) => !/^::\w+ file=%3A%3Aset-output/.test(line))).toEqual([])
  })

  test('and a result keeps its value', async () => {
    const { stdout } = await rulepad(
      'interpret -f echo.yaml --operation InterpretStatus --observed-file w.yaml',
      files,
    )
    expect(stdout).not.toMatch(/^\s*::/m)
    expect(readDocuments(stdout).documents[0].value).toEqual({ '::g': 'h\n::error::i\n' })
  })
})

describe('a test file is blamed for its own typo', () => {
  test.each([
    ['output:', 'ouptut:', '4:1'],
    ['healthy:', 'helthy:', '4:10'],
    ['kind: Widget', 'kind: Wigdet', '3:48'],
  ])('%s as %s', async (right, wrong, place) => {
    const { run } = folderWith({ 'customizations.yaml': sound, 'testdata/a.yaml': up.replace(right, wrong) })
    const { stdout } = await run('check .')

    expect(stdout).toMatch(new RegExp(`^testdata/a.yaml:${place}: `, 'm'))
    expect(stdout).not.toMatch(/^customizations.yaml.*(error|warning):/m)
    expect(await run('test .')).toMatchObject({
      exit: 1,
      stdout: expect.stringMatching(/^testdata\/a.yaml:/),
    })
  })
})

test('a case that was saved without requirements fails when some appear, and --update accepts either', async () => {
  const rules = (second) =>
    exportDraft(draftOf('w', { InterpretReplica: `function GetReplicas(obj) return 1, ${second} end` }))
  const saved =
    'name: a\noperation: InterpretReplica\ndesiredObj: {apiVersion: example.io/v1, kind: Widget}\noutput:\n  replica: 1\n'
  const folder = folderWith({
    'customizations.yaml': rules('nil'),
    'testdata/a.yaml': `${saved}withoutRequirements: true\n`,
  })
  expect((await folder.run('test .')).exit).toBe(0)

  folder.write('customizations.yaml', rules('{resourceRequest = {cpu = "1"}}'))
  expect(await folder.run('test .')).toMatchObject({
    exit: 1,
    stdout: expect.stringContaining('-requires: none'),
  })
  expect((await folder.run('test . --update')).exit).toBe(0)
  expect(folder.read('testdata/a.yaml')).not.toContain('withoutRequirements')

  folder.write('customizations.yaml', rules('nil'))
  expect((await folder.run('test . --update')).exit).toBe(0)
  expect(folder.read('testdata/a.yaml')).toBe(`${saved}withoutRequirements: true\n`)
})
