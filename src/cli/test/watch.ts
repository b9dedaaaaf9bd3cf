import { type FSWatcher, watch } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { CASES_FOLDER } from '../../karmada/cases/folder.ts'
import { CommandError, type Host } from '../host.ts'
import { entriesOf, expandPath, isFolder } from '../read/paths.ts'
import { hasManifestName, isSearched } from '../read/project.ts'
import { oneLine } from '../terminal.ts'

/** An editor saves in several steps. */
const SETTLE_MS = 60

/** Each folder is watched by itself, because a recursive watch would also walk node_modules. */
function watchPaths(paths: string[], onChange: () => void, host: Host): FSWatcher[] {
  const watchers = new Map<string, FSWatcher>()
  function watchFolder(folder: string, isDeep: boolean): void {
    if (!isFolder(folder, host.cwd)) return
    const watcher = watch(resolve(host.cwd, folder), (_, name) => {
      const path = join(folder, name ?? '')
      // Not an editor's backup, nor a report that the run itself writes.
      if (isSearched(name ?? '') && (hasManifestName(path) || isFolder(path, host.cwd) || watchers.has(path)))
        onChange()
    })
    watchers.get(folder)?.close()
    watchers.set(folder, watcher.on('error', onChange))
    for (const entry of entriesOf(folder, host.cwd)) {
      const isEntered = isDeep ? isSearched(entry.name) : entry.name === CASES_FOLDER
      if (entry.isDirectory() && isEntered) watchFolder(join(folder, entry.name), true)
    }
  }
  try {
    for (const path of paths) {
      if (isFolder(path, host.cwd)) watchFolder(path, true)
      else watchFolder(dirname(path), false)
    }
  } catch (error) {
    for (const watcher of watchers.values()) watcher.close()
    throw new CommandError(`--watch: ${(error as Error).message}`)
  }
  return [...watchers.values()]
}

/** Runs now and after each change, until the command is stopped. A change during a run is not missed. */
export async function runOnChange(
  paths: string[],
  run: () => Promise<boolean>,
  host: Host,
): Promise<boolean> {
  if (paths.includes('-')) throw new CommandError('--watch cannot watch standard input')
  const watched = paths.flatMap((path) => expandPath(path, host.cwd))
  let passed = false
  let wake = (): void => {}
  host.signal?.addEventListener('abort', () => wake())
  while (!host.signal?.aborted) {
    const changed = new Promise<void>((resolve) => {
      wake = resolve
    })
    const watchers = watchPaths(watched, wake, host)
    passed = await run().catch((error: unknown) => {
      // The file may be back in a moment.
      if (!(error instanceof CommandError)) throw error
      host.stderr.write(`error: ${oneLine(error.message)}\n`)
      return false
    })
    host.stderr.write('Waiting for a change. Press Ctrl+C to stop.\n\n')
    await changed
    await setTimeout(SETTLE_MS)
    for (const watcher of watchers) watcher.close()
  }
  return passed
}
