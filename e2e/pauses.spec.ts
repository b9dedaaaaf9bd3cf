import { spawn } from 'node:child_process'
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import path from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { expect, test } from 'playwright/test'

const root = path.join(import.meta.dirname, '..')
const gallery = path.join(root, 'src/examples/karmada')
/** Longer than Karmada's deadline of one second. */
const PAUSE_MS = 1100
const PAUSES = 3

/** Runs the built command. Given how long it takes, it is also stopped at even steps of that time. */
async function rulepad(args: string[], duration?: number) {
  const started = performance.now()
  const child = spawn(process.execPath, [path.join(root, 'dist/lib/cli.js'), ...args])
  const written = { stdout: '', stderr: '' }
  child.stdout.setEncoding('utf8').on('data', (text) => (written.stdout += text))
  child.stderr.setEncoding('utf8').on('data', (text) => (written.stderr += text))
  const closed = new Promise((resolve) => child.on('close', resolve))
  let pauses = 0
  while (duration && pauses < PAUSES) {
    await setTimeout(duration / (PAUSES + 2))
    if (child.exitCode !== null) break
    child.kill('SIGSTOP')
    await setTimeout(PAUSE_MS)
    child.kill('SIGCONT')
    pauses++
  }
  return { outcome: { exit: await closed, ...written }, pauses, duration: performance.now() - started }
}

test('check, test, diff and explain answer alike when the process is stopped and continued', async () => {
  test.skip(process.platform === 'win32', 'Windows has no SIGSTOP.')
  test.slow()
  const changed = mkdtempSync(path.join(tmpdir(), 'rulepad-pauses-'))
  cpSync(path.join(gallery, 'widget'), changed, { recursive: true })
  const file = path.join(changed, 'customizations.yaml')
  writeFileSync(
    file,
    readFileSync(file, 'utf8').replace(/^( +)function .*\n/gm, '$&$1  for _ = 1, 2000 do end\n'),
  )
  const commands = [
    ['check', gallery, '--details'],
    ['test', gallery],
    ['diff', path.join(gallery, 'widget'), changed],
    ['explain', path.join(root, 'src/fleet/recorded/incident-ready-count-stuck')],
  ]

  await Promise.all(
    commands.map(async (args) => {
      const plain = await rulepad(args)
      const paused = await rulepad(args, plain.duration / 2)
      expect([paused.pauses > 0, plain.outcome.stdout !== '']).toEqual([true, true])
      expect(paused.outcome).toEqual(plain.outcome)
    }),
  ).finally(() => rmSync(changed, { recursive: true }))
})
