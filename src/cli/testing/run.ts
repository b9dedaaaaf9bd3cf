import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { Readable } from 'node:stream'
import { onTestFinished } from 'vitest'
import { exportDraft } from '../../karmada/customization/export.ts'
import { draftOf } from '../../karmada/customization/testing/drafts.ts'
import { runCli } from '../program.ts'

/** A new folder that holds `files`, where `{ link }` is a symbolic link. It lasts until the test ends. */
export function folderWith(files) {
  const cwd = mkdtempSync(join(tmpdir(), 'rulepad-'))
  const stop = new AbortController()
  onTestFinished(() => {
    stop.abort()
    rmSync(cwd, { recursive: true })
  })
  const write = (name, content) => {
    mkdirSync(dirname(join(cwd, name)), { recursive: true })
    if (typeof content.link === 'string') symlinkSync(content.link, join(cwd, name))
    else writeFileSync(join(cwd, name), content)
  }
  for (const [name, content] of Object.entries(files)) write(name, content)

  async function run(args, stdin = '', host = {}) {
    const written = { stdout: '', stderr: '' }
    const capture = (stream) => ({ write: (text) => (written[stream] += text) })
    const exit = await runCli(Array.isArray(args) ? args : args.split(' '), {
      cwd,
      stdin: () => Readable.from([Buffer.from(stdin)]),
      stdout: capture('stdout'),
      stderr: capture('stderr'),
      site: join(cwd, 'site'),
      version: '1.2.3',
      signal: stop.signal,
      ...host,
    })
    return { ...written, exit }
  }
  return { cwd, run, write, read: (name) => readFileSync(join(cwd, name), 'utf8') }
}

/** Runs the command in a new folder that holds `files`. A server keeps running until the test ends. */
export const rulepad = (args, files = {}, stdin = '') => folderWith(files).run(args, stdin)

export const widgetYaml = 'apiVersion: example.io/v1\nkind: Widget\n'

/** A customization whose InterpretHealth has this body, from line 13 of the file on. */
export const healthRules = (body) =>
  exportDraft(draftOf('widget', { InterpretHealth: `function InterpretHealth(obj)\n  ${body}\nend\n` }))

/** A test case of InterpretHealth. */
export const healthCase = (name, status, healthy) => `name: ${name}
operation: InterpretHealth
observedObj: {apiVersion: example.io/v1, kind: Widget, status: ${status}}
output: {healthy: ${healthy}}
`
