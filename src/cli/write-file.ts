import { randomUUID } from 'node:crypto'
import { chmodSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'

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
