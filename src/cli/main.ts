#!/usr/bin/env node
import { createRequire } from 'node:module'
import { fileURLToPath } from 'node:url'
import { runCli } from './program.ts'

// A reader such as `head` may close the pipe early, which is no failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error
})

// Paths are relative to this file as built, dist/lib/cli.js. The commands' own code lands in a subfolder.
runCli(process.argv.slice(2), {
  cwd: process.cwd(),
  stdin: () => process.stdin,
  stdout: process.stdout,
  stderr: process.stderr,
  site: fileURLToPath(new URL('../app', import.meta.url)),
  version: createRequire(import.meta.url)('../../package.json').version,
}).then((exitCode) => {
  process.exitCode = exitCode
})
