import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { Readable } from 'node:stream'
import { onTestFinished } from 'vitest'
import { runCli } from '../program.ts'

/** Runs the command in a new folder that holds `files`. A server keeps running until the test ends. */
export async function rulepad(args, files = {}, stdin = '') {
  const cwd = mkdtempSync(join(tmpdir(), 'rulepad-'))
  const stop = new AbortController()
  onTestFinished(() => {
    stop.abort()
    rmSync(cwd, { recursive: true })
  })
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, name)), { recursive: true })
    writeFileSync(join(cwd, name), content)
  }
  const run = { stdout: '', stderr: '' }
  const capture = (stream) => ({ write: (text) => (run[stream] += text) })
  const exit = await runCli(Array.isArray(args) ? args : args.split(' '), {
    cwd,
    stdin: () => Readable.from([Buffer.from(stdin)]),
    stdout: capture('stdout'),
    stderr: capture('stderr'),
    site: join(cwd, 'site'),
    version: '1.2.3',
    signal: stop.signal,
  })
  return { ...run, exit }
}

export const widgetYaml = 'apiVersion: example.io/v1\nkind: Widget\n'

/** A test case of InterpretHealth. */
export const healthCase = (name, status, healthy) => `name: ${name}
operation: InterpretHealth
observedObj: {apiVersion: example.io/v1, kind: Widget, status: ${status}}
output: {healthy: ${healthy}}
`
