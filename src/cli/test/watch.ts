import { once } from 'node:events'
import type { Stats } from 'node:fs'
import { basename, dirname, join, resolve } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { type FSWatcher, watch } from 'chokidar'
import { CASES_FOLDER } from '../../karmada/cases/folder.ts'
import { CommandError, type Host } from '../host.ts'
import { expandPath, isFolder } from '../read/paths.ts'
import { hasManifestName, isSearched } from '../read/project.ts'
import { oneLine } from '../terminal.ts'

/** An editor saves in several steps, and the watcher passes over a change within 50 ms of the last. */
const SETTLE_MS = 60

/** A folder is watched whole, and a file with the test cases beside it. */
function watchPaths(paths: string[], cwd: string): FSWatcher {
  const roots = paths
    .flatMap((path) => expandPath(path, cwd))
    .flatMap((path) => (isFolder(path, cwd) ? path : [path, join(dirname(path), CASES_FOLDER)]))
    .map((path) => resolve(cwd, path))
  // Not an editor's backup, nor a report that the run itself writes.
  const matters = (path: string, stats?: Stats): boolean =>
    roots.some((root) => root === path || dirname(root) === path) ||
    (isSearched(basename(path)) && (!stats?.isFile() || hasManifestName(path)))
  return watch(roots, {
    ignored: (path, stats) => !matters(resolve(path), stats),
    ignoreInitial: true,
    ignorePermissionErrors: true,
  })
}

/** Runs now and after each change, until the command is stopped, and ends as the last run did. */
export async function runOnChange<Result>(
  paths: string[],
  run: () => Promise<Result>,
  host: Host,
): Promise<Result> {
  if (paths.includes('-')) throw new CommandError('--watch cannot watch standard input')
  const complain = (message: string): void => void host.stderr.write(`error: ${oneLine(message)}\n`)
  let last: Promise<Result>
  let wake = (): void => {}
  host.signal?.addEventListener('abort', () => wake())
  const watcher = watchPaths(paths, host.cwd)
  try {
    await once(watcher, 'ready').catch((error: Error) => {
      throw new CommandError(`--watch: ${error.message}`)
    })
    watcher.on('all', () => wake()).on('error', (error) => complain(`--watch: ${(error as Error).message}`))
    do {
      // Made before the run, so that a change during it is not missed.
      const changed = new Promise<void>((resolve) => {
        wake = resolve
      })
      last = run()
      await last.catch((error: unknown) => {
        // The file may be back in a moment.
        if (!(error instanceof CommandError)) throw error
        complain(error.message)
      })
      host.stderr.write('Waiting for a change. Press Ctrl+C to stop.\n\n')
      await changed
      await setTimeout(SETTLE_MS)
    } while (!host.signal?.aborted)
  } finally {
    await watcher.close()
  }
  return last
}
