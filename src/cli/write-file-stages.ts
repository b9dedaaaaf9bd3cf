import { randomUUID } from 'node:crypto'
import {
  accessSync,
  chmodSync,
  chownSync,
  constants,
  existsSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  renameSync,
  rmdirSync,
  rmSync,
  type Stats,
  statSync,
  truncateSync,
  writeFileSync,
} from 'node:fs'
import { dirname, join, resolve } from 'node:path'

/** The last step of a write, for which all that is likely to fail has been done. */
export type Staged = () => void

/** What takes back each step that was made, in the order of the steps. */
type Undos = (() => void)[]

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const
let writes = 0

function endAfterAll(signal: NodeJS.Signals): void {
  for (const each of SIGNALS) process.off(each, endAfterAll)
  process.kill(process.pid, signal)
}

/** Node hands a signal to a listener only between tasks, so Ctrl+C takes effect once `work` is done. */
export function uninterrupted(work: () => void): void {
  const release = (): void => {
    if (--writes === 0) for (const signal of SIGNALS) process.off(signal, endAfterAll)
  }
  if (writes++ === 0) for (const signal of SIGNALS) process.on(signal, endAfterAll)
  try {
    work()
  } finally {
    // A whole turn of the event loop passes, in which a waiting signal is delivered.
    setImmediate(() => setImmediate(release))
  }
}

function makeFolder(folder: string, undos: Undos): void {
  if (statSync(folder, { throwIfNoEntry: false })) return
  makeFolder(dirname(folder), undos)
  mkdirSync(folder)
  undos.push(() => rmdirSync(folder))
}

/** A whole copy beside the file, which a rename puts in its place: a reader sees the old text or the new. */
function stageCopy(file: string, text: string, undos: Undos, like?: Stats): Staged {
  const copy = join(dirname(file), `.rulepad-${randomUUID()}`)
  undos.push(() => rmSync(copy, { force: true }))
  try {
    writeFileSync(copy, text, { flag: 'wx', flush: true, mode: like?.mode })
    if (like) chownSync(copy, like.uid, like.gid)
    if (like) chmodSync(copy, like.mode)
  } catch (error) {
    rmSync(copy, { force: true })
    throw error
  }
  return () => renameSync(copy, file)
}

/** Never empties the file first, so the old text has room to come back if the disk fills up. */
function overwrite(file: string, content: string | Buffer): void {
  writeFileSync(file, content, { flag: existsSync(file) ? 'r+' : 'wx', flush: true })
  truncateSync(file, Buffer.byteLength(content))
}

function stageExisting(file: string, text: string | null, stats: Stats, undos: Undos): Staged {
  // The superuser may write anything, but the mode still says what the owner wants.
  if ((stats.mode & 0o222) === 0) throw Object.assign(new Error('read-only'), { code: 'EACCES' })
  accessSync(file, constants.W_OK)
  let commit = (): void => (text === null ? rmSync(file) : overwrite(file, text))
  try {
    // A copy would part from the file's other names.
    if (text !== null && stats.nlink === 1) commit = stageCopy(file, text, undos, stats)
  } catch (error) {
    // Where no copy may be made or given to the file's owner, the file itself is written.
    if (!['EACCES', 'EPERM'].includes((error as NodeJS.ErrnoException).code ?? '')) throw error
  }
  const earlier = readFileSync(file)
  return () => {
    undos.push(() => overwrite(file, earlier))
    commit()
  }
}

/** Prepares to give a file a text or, with null, to remove it. A symbolic link is followed. */
export function stage(path: string, text: string | null, undos: Undos): Staged {
  const stats = statSync(path, { throwIfNoEntry: false })
  if (stats?.isFile()) return stageExisting(text === null ? path : realpathSync(path), text, stats, undos)
  if (text === null) return () => {}
  if (stats) return () => writeFileSync(path, text)
  if (lstatSync(path, { throwIfNoEntry: false }))
    return stage(resolve(realpathSync(dirname(path)), readlinkSync(path)), text, undos)
  makeFolder(dirname(path), undos)
  const commit = stageCopy(path, text, undos)
  return () => {
    commit()
    undos.push(() => rmSync(path, { force: true }))
  }
}
