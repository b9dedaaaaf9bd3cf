import { createRequire } from 'node:module'
import Ajv from 'ajv'
import addFormats from 'ajv-formats'
import { expect, test } from 'vitest'
import { exportDraft } from '../../karmada/customization/export.ts'
import { draftOf } from '../../karmada/customization/testing/drafts.ts'
import { findingIds } from '../../text/finding-ids.ts'
import { folderWith, healthCase, healthRules, rulepad, widgetYaml } from '../testing/run.ts'
import { helpFor } from './rule-help.ts'

const crashing = healthRules('return obj.status.up == true')
const up = healthCase('up', '{up: true}', true)
const project = {
  'a, 100%/customizations.yaml': crashing,
  'a, 100%/testdata/up.yaml': up,
  'b.yaml': 'luaScript: [',
  'values.yaml': Buffer.from([0xe9]),
}

test('SARIF fits the 2.1.0 schema, and names what was not checked', async () => {
  const load = createRequire(import.meta.url)
  const { $schema: _, id: __, ...schema } = load('@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json')
  const validate = addFormats(new Ajv({ unicodeRegExp: false, strict: false })).compile(schema)

  const log = JSON.parse((await rulepad('check . --format sarif', project)).stdout)

  expect([validate(log), validate.errors]).toEqual([true, null])
  const [{ results, invocations }] = log.runs
  expect(results.find(({ ruleId }) => ruleId === 'status-missing')).toMatchObject({
    level: 'warning',
    locations: [
      {
        physicalLocation: {
          artifactLocation: { uri: 'a%2C%20100%25/customizations.yaml' },
          region: { startLine: 13 },
        },
      },
    ],
  })
  expect(JSON.stringify(invocations[0].toolExecutionNotifications)).toMatch(/Not checked.*values\.yaml/)
  results[0].level = 'info'
  expect(validate(log)).toBe(false)
})

test('GitHub gets one annotation for each problem and for what was not checked', async () => {
  const { stdout, exit } = await rulepad('check . --format github', project)

  expect(exit).toBe(1)
  expect(stdout).toMatch(
    /^::warning file=a%2C 100%25\/customizations.yaml,line=13,endLine=13,col=\d+,endColumn=\d+,title=status-missing::\w/m,
  )
  expect(stdout).toMatch(/^::notice file=values.yaml,title=not-utf8::Not checked: /m)
})

test('--fix changes the faulty line and no other byte', async () => {
  const saved = `\ufeff# José\n${crashing.replace('luaScript: |', 'luaScript: |  # ours')}---\nkind:   Other\n`
  const folder = folderWith({ 'customizations.yaml': saved.replaceAll('\n', '\r\n'), 'testdata/up.yaml': up })
  const linesOf = () => folder.read('customizations.yaml').split('\r\n')
  const before = linesOf()

  const { exit, stderr } = await folder.run('check . --fix --fail-on warning')

  expect({ exit, stderr }).toEqual({
    exit: 0,
    stderr: expect.stringMatching(/:14:\d+: fixed: .*\[status-missing\]/),
  })
  const after = linesOf()
  expect(after.slice(0, 13)).toEqual(before.slice(0, 13))
  expect(after.slice(-4)).toEqual(before.slice(-4))
  expect(after.length).toBeGreaterThanOrEqual(before.length)
  expect((await folder.run('test .')).exit).toBe(0)
  expect((await folder.run('check . --fix')).stderr).toBe('')
})

test('--fix mends a misspelt field, then the script under it, and says when it cannot write', async () => {
  const misspelt = crashing.replace('healthInterpretation', 'healthInterpreter')
  const folder = folderWith({ 'customizations.yaml': misspelt, 'testdata/up.yaml': up })

  expect((await folder.run('check . --fix')).stderr).toMatch(/\[unknown-field\]\n.*\[status-missing\]\n$/)
  expect(await folder.run('check - --fix', misspelt)).toMatchObject({
    exit: 1,
    stderr: expect.stringContaining('STDIN: not fixed'),
  })
})

test('a baseline hides old problems wherever their lines move, and no new one', async () => {
  const folder = folderWith({ 'w/customizations.yaml': crashing, 'w/testdata/up.yaml': up })
  const check = () => folder.run('check w --fail-on warning --baseline ci/known.json')
  expect((await folder.run('check . --fail-on warning --write-baseline ci/known.json')).exit).toBe(0)

  folder.write(
    'w/customizations.yaml',
    `# moved\n${healthRules('-- and again\n    return obj.status.up == true')}`,
  )
  expect(await check()).toMatchObject({ exit: 0, stdout: expect.stringContaining('1 in the baseline') })

  folder.write('w/customizations.yaml', healthRules('return obj.status.down ~= true'))
  expect(await check()).toMatchObject({ exit: 1, stdout: expect.stringContaining('1 gone from it') })

  folder.write('ci/known.json', '[]')
  expect(await check()).toMatchObject({ exit: 1, stderr: expect.stringContaining('not a baseline') })
})

test('a file whose error is in the baseline is still said not to be checked', async () => {
  const { stdout, exit } = await rulepad('check . --write-baseline known.json', project)

  expect(exit).toBe(0)
  expect(stdout).toMatch(/^b\.yaml.*Not checked/m)
})

test('rendered output on standard input is checked on --cases and --samples', async () => {
  const rendered = `kind: Service\n---\n${healthRules('return obj.status == nil or obj.status.up or false')}`
  const files = {
    'cases/up.yaml': `${healthCase('word', '{up: sure}', true)}---\n${up.replace('Widget', 'Gadget')}`,
    'live.yaml': `${widgetYaml}status: {up: sure}\n---\nkind: Pod`,
  }

  const withCases = await rulepad('check - --cases cases', files, rendered)
  const withSamples = await rulepad('check - --samples live.yaml', files, rendered)

  expect(withCases.stdout).toMatch(/^STDIN:15:\d+: error: .*\[bad-return\]/m)
  expect(withCases.stdout).toMatch(/^cases\/up.yaml:8:48: info: Not checked: .*Gadget/m)
  expect(withSamples.stdout).toMatch(/^live.yaml:5:1: info: Not checked: .*Pod/m)
  expect(withSamples.stdout).toMatch(/^STDIN:15:\d+: error: .*\[bad-return\]/m)
})

test.each(['check --write-baseline', 'test --lcov'])(
  '`%s` without its file name overwrites nothing',
  async (args) => {
    const folder = folderWith({ 'a.yaml': crashing, 'b.yaml': crashing, 'testdata/up.yaml': up })

    expect(await folder.run(`${args} a.yaml b.yaml`)).toMatchObject({
      exit: 1,
      stderr: expect.stringContaining('left as it is'),
    })
    expect(folder.read('a.yaml')).toBe(crashing)
    await folder.run(`${args} report b.yaml`)
    expect((await folder.run(`${args} report b.yaml`)).exit).toBe(0)
  },
)

test("SARIF's rules are explained, and a message opens no link", async () => {
  const files = {
    'customizations.yaml': healthRules('error("[a](https://example.com) {0}")'),
    'testdata/up.yaml': up,
  }
  const [{ tool, results }] = JSON.parse((await rulepad('check . --format sarif', files)).stdout).runs

  expect(results.map(({ message }) => message.text).join()).toContain('\\[a\\](https://example.com) {{0}}')
  for (const { id, shortDescription, fullDescription, help } of tool.driver.rules)
    expect([shortDescription.text, fullDescription.text, help.text]).not.toContain(id)
})

test.each(Object.values(findingIds).flat())('the manual gives SARIF a sentence about %s', async (id) => {
  expect(await helpFor(id)).toMatch(/^\S+( \S+){2}/)
})

test('much that was not checked is summed up by cause, but not with --details or in JSON', async () => {
  const unread = Array.from({ length: 8 }, (_, i) => [`values${i}.yaml`, Buffer.from([0xe9])])
  const { run } = folderWith({ 'customizations.yaml': crashing, ...Object.fromEntries(unread) })
  const mentions = async (flags) => (await run(`check .${flags}`)).stdout.match(/values\d/g).length

  expect((await run('check .')).stdout).toMatch(/^values0.yaml.*the first of 8 in 8 files/m)
  expect(
    await Promise.all(
      ['', ' --format github', ' --details', ' --format json', ' --format sarif'].map(mentions),
    ),
  ).toEqual([1, 1, 8, 8, 8])
})

test("Karmada's own tree is not told that it replaces itself", async () => {
  const target = { apiVersion: 'kyverno.io/v1', kind: 'Policy' }
  const rules = exportDraft(draftOf('policy', undefined, target))
  const check = async (folder) =>
    (await rulepad('check . --details', { [`${folder}/kyverno.io/v1/Policy/customizations.yaml`]: rules }))
      .stdout

  expect(await check('mine')).toContain('replaces-built-in')
  expect(await check('resourcecustomizations')).not.toMatch(/replaces-built-in|not-compared/)
})
