#!/usr/bin/env node
import module, { createRequire } from 'node:module'
import { availableParallelism } from 'node:os'
import { fileURLToPath } from 'node:url'
import { Worker } from 'node:worker_threads'

async function main(): Promise<void> {
  // From Node 22. It serves the engines, which each command imports later.
  const { enableCompileCache } = module as { enableCompileCache?: () => unknown }
  enableCompileCache?.()

  // A reader such as `head` may close the pipe early, which is no failure.
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') throw error
  })

  const { runCli } = await import('./program.ts')
  // Paths are relative to this file as built, dist/lib/cli.js. The commands' own code lands in a subfolder.
  process.exitCode = await runCli(process.argv.slice(2), {
    cwd: process.cwd(),
    stdin: () => process.stdin,
    stdout: process.stdout,
    stderr: process.stderr,
    site: fileURLToPath(new URL('../app', import.meta.url)),
    version: createRequire(import.meta.url)('../../package.json').version,
    threads: {
      cores: availableParallelism(),
      start: () => new Worker(fileURLToPath(new URL('thread.js', import.meta.url))),
    },
  })
}

void main()
