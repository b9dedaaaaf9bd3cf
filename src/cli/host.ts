import type { Worker } from 'node:worker_threads'

interface Output {
  write(text: string): unknown
  isTTY?: boolean
  columns?: number
}

/** All that a command takes from the process it runs in. */
export interface Host {
  cwd: string
  stdin(): AsyncIterable<Uint8Array>
  stdout: Output
  stderr: Output
  /** The folder of the built playground. */
  site: string
  version: string
  /** Shows what a long run is busy with, if a person is watching. */
  progress?(text: string): void
  /** Writes workflow commands for GitHub Actions to standard output, which `stdout` does not let through. */
  annotate?(text: string): void
  /** Absent, all work is done in this thread. */
  threads?: { cores: number; start(): Worker }
  /** Stops `serve` and `test --watch`. */
  signal?: AbortSignal
}

/** Ends a command with its message. */
export class CommandError extends Error {}

/** A second reader would find standard input empty, and take that for an empty file. */
export function withSingleStdin(host: Host): Host {
  let isTaken = false
  return {
    ...host,
    stdin() {
      if (isTaken) throw new CommandError('standard input cannot be used for multiple arguments')
      isTaken = true
      return host.stdin()
    },
  }
}
