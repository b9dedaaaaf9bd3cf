import { createHash } from 'node:crypto'
import { accessSync, constants, lstatSync, readdirSync, readFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { MAX_INPUT_BYTES } from '../../kube/limits.ts'
import {
  type FileEntry,
  type FileWrite,
  type FolderListing,
  isVisible,
  isYamlPath,
  MAX_FOLDER_FILES,
  tooLargeFile,
  tooManyFiles,
} from '../../views/folder/paths.ts'
import { ChangedFileError, saveFiles } from '../write-file.ts'

/** Ends a request with its status and message. */
export class HttpError extends Error {
  readonly status: number

  constructor(status: number, message: string) {
    super(message)
    this.status = status
  }
}

export const tooLarge = (): HttpError => new HttpError(413, tooLargeFile)

const NO_LINKS = 'Links are not followed.'

/** What cannot be read is listed with the reason, and hides nothing else. */
function orProblem(path: string, list: () => FileEntry[]): FileEntry[] {
  try {
    return list()
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException
    if (!code) throw error
    return code === 'ENOENT' ? [] : [{ path, version: code, problem: `It cannot be read (${code}).` }]
  }
}

function describeFile(root: string, path: string): FileEntry {
  const stats = lstatSync(join(root, path), { bigint: true })
  const file = { path, version: `${stats.ino}-${stats.ctimeNs}-${stats.size}` }
  if (!stats.isFile()) return { ...file, problem: stats.isSymbolicLink() ? NO_LINKS : 'It is no plain file.' }
  accessSync(join(root, path), constants.R_OK)
  return stats.size > MAX_INPUT_BYTES ? { ...file, problem: tooLargeFile } : file
}

function filesIn(root: string, folder: string): FileEntry[] {
  const found: FileEntry[] = []
  for (const entry of readdirSync(join(root, folder), { withFileTypes: true })) {
    const path = folder + entry.name
    if (!isVisible(entry.name)) continue
    if (entry.isDirectory()) found.push(...orProblem(`${path}/`, () => filesIn(root, `${path}/`)))
    else if (isYamlPath(path)) found.push(...orProblem(path, () => [describeFile(root, path)]))
    if (found.length > MAX_FOLDER_FILES) throw new HttpError(413, tooManyFiles)
  }
  return found
}

/** The id tells two checkouts apart, without telling the page where they are. */
export const listFolder = (root: string): FolderListing => ({
  id: `served:${createHash('sha256').update(root).digest('base64url')}`,
  name: basename(root),
  files: filesIn(root, ''),
})

/** The place of a YAML file inside `root`, reached through no link. */
function resolveInside(root: string, path: string): string {
  // On Windows, a colon names a hidden stream of another file.
  if (!isYamlPath(path) || (process.platform === 'win32' && path.includes(':')))
    throw new HttpError(403, 'Only YAML files inside the folder can be used.')
  return path.split('/').reduce((parent, name) => {
    const next = join(parent, name)
    if (lstatSync(next, { throwIfNoEntry: false })?.isSymbolicLink()) throw new HttpError(403, NO_LINKS)
    return next
  }, root)
}

export function readFile(root: string, path: string): Buffer {
  const file = resolveInside(root, path)
  const stats = lstatSync(file, { throwIfNoEntry: false })
  if (!stats?.isFile()) throw new HttpError(404, 'There is no such file.')
  if (stats.size > MAX_INPUT_BYTES) throw tooLarge()
  return readFileSync(file)
}

/** Writes all of the files or none, and only over the texts that the page has seen. */
export function writeFiles(root: string, writes: FileWrite[]): void {
  for (const { path } of writes) {
    const stats = lstatSync(resolveInside(root, path), { throwIfNoEntry: false })
    if (stats && !stats.isFile()) throw new HttpError(403, `"${path}" is no plain file.`)
  }
  try {
    saveFiles(writes, { cwd: root })
  } catch (error) {
    throw error instanceof ChangedFileError ? new HttpError(412, 'A file has changed on disk.') : error
  }
}
