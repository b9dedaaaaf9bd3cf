import { expect, test } from 'vitest'
import { objectOf, rules, widgetCrd } from '../../crd/testing/widget.ts'
import { exportDraft } from '../../karmada/customization/export.ts'
import { draftOf, manifest } from '../../karmada/customization/testing/drafts.ts'
import { healthCase, rulepad, widgetYaml } from '../testing/run.ts'

const sound = exportDraft(draftOf('widget'))
const withHealth = (script) => exportDraft(draftOf('widget', { InterpretHealth: script }))

async function problems(files, flags = '') {
  const { stdout, exit } = await rulepad(`check . --format json${flags}`, files)
  const lines = JSON.parse(stdout).problems.map(
    (p) => `${p.file}:${p.line}:${p.column} ${p.severity} ${p.id}`,
  )
  return { lines, exit }
}

test('a sound folder passes, whatever other files it holds', async () => {
  const files = {
    'a/rules.yml': sound,
    'chart/service.yaml': 'name: {{ .Release.Name }}',
    'README.md': 'luaScript',
  }
  expect(await rulepad('check .', files)).toEqual({
    exit: 0,
    stdout: '1 customization: 0 errors, 0 warnings\n',
    stderr: '',
  })
})

test.each([
  [
    'a syntax error',
    withHealth('function InterpretHealth(obj)\n  return obj != nil\nend\n'),
    '13:22 error syntax',
  ],
  ['a missing function', withHealth('function IsHealthy(obj) return true end\n'), '12:9 error bad-return'],
  ['a misspelt field', manifest('healthInterpreter: {}'), '10:5 error unknown-field'],
  ['an operation without luaScript', manifest('retention: {}'), '10:5 error required-field'],
  ['a bad name', sound.replace('name: widget', 'name: My_Widget'), '4:9 error invalid-name'],
  ['a bad label', sound.replace('name: widget', 'name: w\n  labels: {a: b c}'), '5:12 error invalid-label'],
  ['no target kind', sound.replace('    kind: Widget\n', ''), '6:3 error required-field'],
  ['an empty target kind', sound.replace('kind: Widget', 'kind: ""'), '8:11 error empty-target'],
  ['broken YAML', sound.replace('name: widget', 'name: a: b'), '4:9 error yaml-syntax'],
])('%s fails at its place', async (_, text, problem) => {
  expect(await problems({ 'a.yaml': text })).toEqual({ exit: 1, lines: [`a.yaml:${problem}`] })
})

test('a conflict across files names both places', async () => {
  const { stdout, exit } = await rulepad('check a.yaml b', {
    'a.yaml': sound,
    'b/c.yaml': exportDraft(draftOf('x')),
  })

  expect(exit).toBe(1)
  expect(stdout).toMatch(
    /^b\/c.yaml:10:5: error: conflicting with .*\(widget\), at a.yaml:10:5 \[conflict\]\n/,
  )
})

test('a name used twice is a warning, not a conflict', async () => {
  expect(await problems({ 'a.yaml': sound, 'b.yaml': sound })).toEqual({
    exit: 0,
    lines: ['a.yaml:4:9 warning duplicate-name'],
  })
})

test('probes need no test case, and their warnings fail on request', async () => {
  const files = {
    'customizations.yaml': withHealth('function InterpretHealth(obj)\n  return obj.status.up == true\nend\n'),
  }

  expect(await problems(files)).toEqual({
    exit: 0,
    lines: [expect.stringMatching(/:13:\d+ warning status-missing/)],
  })
  expect((await problems(files, ' --fail-on warning')).exit).toBe(1)
})

test("a CRD among the files supplies the target's schema", async () => {
  const crd = widgetCrd({ ready: { type: 'boolean' } })
  const files = {
    'customizations.yaml': withHealth('function InterpretHealth(obj)\n  return obj.redy == true\nend\n'),
    'testdata/health.yaml': healthCase('up', '{}', false),
  }

  expect((await problems(files)).lines).toEqual([])
  expect((await problems({ ...files, 'z.yaml': crd })).lines).toEqual([
    expect.stringContaining('not-in-schema'),
  ])
})

test('--karmada-version flags what that release lacks', async () => {
  const files = {
    'a.yaml': exportDraft(draftOf('a', { InterpretComponent: 'function GetComponents() return {} end' })),
  }

  expect((await problems(files, ' --karmada-version 1.15')).lines).toEqual([])
  expect((await problems(files, ' --karmada-version v1.14.2')).lines).toEqual([
    expect.stringContaining('newer-release'),
  ])
})

test('finding no customization is a failure', async () => {
  expect(await rulepad('check .', { 'a.yaml': 'kind: Secret' })).toMatchObject({
    exit: 1,
    stderr: expect.stringContaining('found no'),
  })
})

test('a counter that some case shows as zero gets a note, and any other a warning', async () => {
  const script = 'function InterpretHealth(obj)\n  return obj.status ~= nil and obj.status.ready > 0\nend\n'
  const severities = async (...cases) => {
    const files = { 'customizations.yaml': withHealth(script), 'testdata/a-test.yaml': cases.join('---\n') }
    const { lines } = await problems(files)
    return lines.filter((line) => line.endsWith('optional-field-missing')).map((line) => line.split(' ')[1])
  }
  const ready = healthCase('ready', '{ready: 2, failed: 0}', true)
  expect(await severities(ready)).toEqual(['warning'])
  expect(await severities(ready, healthCase('down', '{ready: 0}', false))).toEqual(['info'])
})

test.each([
  ['returns a value that Karmada refuses', 'return "yes"', 'error bad-return'],
  ['crashes on a test case', 'error("no")', 'error script-error'],
])('a script that %s fails the check', async (_, body, problem) => {
  const files = {
    'customizations.yaml': withHealth(`function InterpretHealth(obj)\n  ${body}\nend\n`),
    'testdata/health.yaml': healthCase('up', '{}', true),
  }
  const { exit, lines } = await problems(files)
  expect(exit).toBe(1)
  expect(lines).toContain(`customizations.yaml:13:11 ${problem}`)
})

test('CRDs and their objects fail the check only with --all-kinds', async () => {
  const spec = objectOf({ size: { type: 'integer' } }, rules('self.size > 1'))
  const files = {
    'a.yaml': sound,
    'crd.yaml': widgetCrd({ spec }),
    'object.yaml': `${widgetYaml}metadata: {name: w}\nspec: {size: 0}`,
    'chart.yaml': 'a: {{ .Values.a }}',
  }

  expect(await problems(files, ' --fail-on warning')).toEqual({
    exit: 0,
    lines: [expect.stringMatching(/^crd.yaml:.* warning optional-field-unguarded/)],
  })
  const { exit, stdout } = await rulepad('check . --all-kinds', files)
  expect(exit).toBe(1)
  expect(stdout).toMatch(
    /^object.yaml:\d+:\d+: error: .*^chart.yaml.*Not checked.*^1 customization, 1 CRD, 1 object, /ms,
  )
  expect((await rulepad('check crd.yaml --all-kinds --fail-on warning', files)).exit).toBe(1)
})
