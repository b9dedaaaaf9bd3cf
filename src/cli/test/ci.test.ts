import { expect, test, vi } from 'vitest'
import { folderWith, healthCase, healthRules, rulepad } from '../testing/run.ts'

const rules = healthRules('if obj.status.up then\n    return true\n  end\n  local no = false\n  return no')
const up = healthCase('up', '{up: true}', true)
const wrong = healthCase('"<down> & \\"out\\" \\0"', '{}', true)

test('JUnit tells passed, failed, unreadable and not checked apart', async () => {
  const files = {
    'customizations.yaml': rules,
    'testdata/a.yaml': `${up}---\n${wrong}`,
    'testdata/b.yaml': '[',
    'testdata/notes.txt': 'hello',
  }

  const { stdout, stderr, exit } = await rulepad('test . --format junit', files)

  expect({ exit, stderr }).toEqual({ exit: 1, stderr: '1 passed, 2 failed, 1 not checked\n' })
  expect(stdout).toMatch(/^<\?xml .*\n<testsuites tests="4" failures="1" errors="1" skipped="1">\n/)
  expect(stdout).toContain('name="InterpretHealth: up" file="testdata/a.yaml"/>')
  expect(stdout).toMatch(
    / &#60;down&#62; &#38; &#34;out&#34; \\u0000" .*<failure [^<]*\+healthy: false\n<\/failure>/s,
  )
  expect(stdout).toMatch(/file="testdata\/b.yaml"><error /)
  expect(stdout).toMatch(/file="testdata\/notes.txt"><skipped message="Not checked/)
})

test('coverage is by line of the YAML file, and counts a script that has no case', async () => {
  const untested =
    '    replicaResource:\n      luaScript: >\n        function GetReplicas()\n          return 1\n        end\n'
  const folder = folderWith({ 'customizations.yaml': rules + untested, 'testdata/a.yaml': `${up}---\n${up}` })

  const { stdout } = await folder.run('test . --coverage --lcov out/lcov.info')

  expect(stdout).toBe('customizations.yaml: 3 of 7 lines ran (42%); not run: 16-22\n2 passed, 0 failed\n')
  expect(folder.read('out/lcov.info')).toBe(
    'SF:customizations.yaml\nDA:12,2\nDA:13,2\nDA:14,2\nDA:16,0\nDA:17,0\nDA:21,0\nDA:22,0\nLF:7\nLH:3\nend_of_record\n',
  )
})

test('--update changes the differing value and no other byte, and never accepts an error', async () => {
  const crash = up.replace(', status: {up: true}', '')
  const saved = (healthy) =>
    `# ours\n---\n${up}---\n# why\n${healthCase('down', '{ }', healthy)}---\n${crash}---\n# the end\n`.replaceAll(
      '\n',
      '\r\n',
    )
  const folder = folderWith({ 'customizations.yaml': rules, 'testdata/a.yaml': saved(true) })

  const { exit, stdout, stderr } = await folder.run('test . --update')

  expect(folder.read('testdata/a.yaml')).toBe(saved(false))
  expect({ exit, stderr }).toEqual({ exit: 1, stderr: 'testdata/a.yaml: updated 1 case\n' })
  expect(stdout).toMatch(/\n2 passed, 1 failed\n$/)
})

test('rendered output is tested on --cases, and a kind that it lost fails', async () => {
  const files = { 'c/w/testdata/a.yaml': up, 'c/w/values.yaml': 'a: 1' }
  const lost = { ...files, 'c/g/testdata/a.yaml': up.replace('Widget', 'Gadget') }
  const rendered = `kind: Service\n---\n${rules}`

  expect(await rulepad('test - --cases c', files, rendered)).toMatchObject({
    exit: 0,
    stdout: '1 passed, 0 failed\n',
  })
  expect((await rulepad('test - --cases c', lost, rendered)).stdout).toMatch(/Gadget.*1 passed, 1 failed/s)
})

test('--watch runs again for a changed script, and for a case in a new folder', async () => {
  const folder = folderWith({ 'customizations.yaml': rules, 'testdata/a.yaml': up })
  const stop = new AbortController()
  let stdout = ''
  const shows = (summary) => vi.waitFor(() => expect(stdout.endsWith(summary)).toBe(true), 20_000)
  const write = (text) => (stdout += text)
  const running = folder.run('test . --watch', '', { signal: stop.signal, stdout: { write } })

  await shows('1 passed, 0 failed\n')
  folder.write('customizations.yaml', healthRules('return false'))
  await shows('0 passed, 1 failed\n')
  folder.write('testdata/more/b.yaml', healthCase('down', '{}', false))
  await shows('1 passed, 1 failed\n')
  stop.abort()

  expect((await running).exit).toBe(1)
})
