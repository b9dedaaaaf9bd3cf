import { randomUUID } from 'node:crypto'
import {
  chmodSync,
  existsSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import type { TextFile } from '../text/diagnostic.ts'
import { CommandError, type Host } from './host.ts'

/** A reader sees the old text or the new, never a part. A link at `path` is replaced, not followed. */
export function writeAtomically(path: string, text: string): void {
  const temporary = join(dirname(path), `.rulepad-${randomUUID()}`)
  try {
    writeFileSync(temporary, text, { flag: 'wx', flush: true })
    const existing = statSync(path, { throwIfNoEntry: false })
    if (existing) chmodSync(temporary, existing.mode)
    renameSync(temporary, path)
  } finally {
    rmSync(temporary, { force: true })
  }
}

/** For a path that the user chose, so a link is followed. */
export function saveFile(path: string, text: string, host: Host): void {
  const absolute = resolve(host.cwd, path)
  try {
    mkdirSync(dirname(absolute), { recursive: true })
    writeAtomically(existsSync(absolute) ? realpathSync(absolute) : absolute, text)
  } catch (error) {
    throw new CommandError(`"${path}" cannot be written (${(error as NodeJS.ErrnoException).code})`)
  }
}

/** A run takes time, and what someone saved meanwhile must not be lost. */
export function rewriteFile({ path, text: earlier }: TextFile, text: string, host: Host): void {
  const absolute = resolve(host.cwd, path)
  if (!existsSync(absolute) || readFileSync(absolute, 'utf8') !== earlier) {
    throw new CommandError(`"${path}" changed while the command ran, and was left as it is. Run it again.`)
  }
  saveFile(path, text, host)
}

/** `--lcov a.yaml b.yaml` is a forgotten file name, and a.yaml must not pay for it. */
export function saveReport(path: string, text: string, earlierReport: RegExp, host: Host): void {
  const stats = statSync(resolve(host.cwd, path), { throwIfNoEntry: false })
  if (
    stats?.isFile() &&
    stats.size > 0 &&
    !earlierReport.test(readFileSync(resolve(host.cwd, path), 'utf8'))
  ) {
    throw new CommandError(`"${path}" holds something else, and was left as it is. Name another file.`)
  }
  saveFile(path, text, host)
}
