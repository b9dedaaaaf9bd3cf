import { existsSync, fstatSync, readFileSync, statSync } from 'node:fs'
import { resolve } from 'node:path'
import type { TextFile } from '../text/diagnostic.ts'
import { CommandError, type Host } from './host.ts'
import { type Staged, stage, uninterrupted } from './write-file-stages.ts'

export interface FileChange {
  path: string
  /** Null removes the file. */
  text: string | null
  /** The text that the file must still have, or null if it must not exist. Absent: it may hold anything. */
  earlier?: string | null
}

/** A file is not as the change expected it. */
export class ChangedFileError extends CommandError {}

const causes: Record<string, string> = {
  EACCES: 'it or its folder is read-only',
  EROFS: 'its disk is read-only',
  ENOSPC: 'the disk is full',
  EISDIR: 'it is a folder',
}

function checkEarlier({ path, earlier }: FileChange, absolute: string): void {
  if (earlier === null && existsSync(absolute))
    throw new ChangedFileError(`"${path}" exists, and nothing was written.`)
  if (typeof earlier === 'string' && !(existsSync(absolute) && readFileSync(absolute, 'utf8') === earlier))
    throw new ChangedFileError(
      `"${path}" changed while the command ran, and was left as it is. Run it again.`,
    )
}

/** Writes all of the files or none. Each keeps its owner, mode and links, and a pipe or device is written into. */
export function saveFiles(changes: readonly FileChange[], { cwd }: Pick<Host, 'cwd'>): void {
  const staged: [string, Staged][] = []
  const undos: (() => void)[] = []
  function attempt<T>(path: string, step: () => T): T {
    try {
      return step()
    } catch (error) {
      for (const undo of undos.toReversed()) undo()
      const { code } = error as NodeJS.ErrnoException
      if (!code) throw error
      throw new CommandError(
        `"${path}" cannot be written${causes[code] ? `: ${causes[code]}` : ''} (${code})`,
      )
    }
  }
  function writeAll(): void {
    for (const { path, text } of changes)
      staged.push([path, attempt(path, () => stage(resolve(cwd, path), text, undos))])
    for (const [path, commit] of staged) attempt(path, commit)
  }
  for (const change of changes) attempt(change.path, () => checkEarlier(change, resolve(cwd, change.path)))
  // A pipe may wait for its reader without end, so Ctrl+C has to get through.
  const isStream = ({ path }: FileChange): boolean =>
    existsSync(resolve(cwd, path)) && !statSync(resolve(cwd, path)).isFile()
  if (changes.every(isStream)) writeAll()
  else uninterrupted(writeAll)
}

/** A run takes time, and what someone saved meanwhile must not be lost. */
export const rewriteFile = ({ path, text: earlier }: TextFile, text: string, host: Host): void =>
  saveFiles([{ path, text, earlier }], host)

/** `--lcov a.yaml b.yaml` is a forgotten file name, and a.yaml must not pay for it. */
export function saveReport(path: string, text: string, earlierReport: RegExp, host: Host): void {
  const stats = statSync(resolve(host.cwd, path), { throwIfNoEntry: false })
  // A path such as /dev/stdout may lead to a file that the shell has opened, which must not be replaced.
  const isOpenAs = (descriptor: number): boolean => {
    const { dev, ino } = fstatSync(descriptor)
    return ino !== 0 && stats?.dev === dev && stats.ino === ino
  }
  if (isOpenAs(1)) return void host.stdout.write(text)
  if (isOpenAs(2)) return void host.stderr.write(text)
  if (
    stats?.isFile() &&
    stats.size > 0 &&
    !earlierReport.test(readFileSync(resolve(host.cwd, path), 'utf8'))
  ) {
    throw new CommandError(`"${path}" holds something else, and was left as it is. Name another file.`)
  }
  saveFiles([{ path, text }], host)
}
