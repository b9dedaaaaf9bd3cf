import { lstatSync, mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { MAX_INPUT_BYTES } from '../../kube/limits.ts'
import {
  type FileEntry,
  isVisible,
  isYamlPath,
  MAX_FOLDER_FILES,
  tooManyFiles,
} from '../../views/folder/paths.ts'
import { saveFiles } from '../write-file.ts'

/** Ends a request with its status and message. */
export class HttpError extends Error {
  readonly status: number

  constructor(status: number, message: string) {
    super(message)
    this.status = status
  }
}

export const tooLarge = (): HttpError => new HttpError(413, 'The file is larger than the limit of 10 MiB.')

/** Empty for a file that is not there. */
function versionOf(file: string): string {
  const stats = lstatSync(file, { throwIfNoEntry: false, bigint: true })
  return stats ? `${stats.ino}-${stats.ctimeNs}-${stats.size}` : ''
}

/** Links are neither listed nor entered. */
export function listFiles(root: string, folder = '', found: FileEntry[] = []): FileEntry[] {
  for (const entry of readdirSync(join(root, folder), { withFileTypes: true })) {
    const path = folder + entry.name
    if (entry.isDirectory() && isVisible(entry.name)) listFiles(root, `${path}/`, found)
    else if (entry.isFile() && isYamlPath(path)) found.push({ path, version: versionOf(join(root, path)) })
    if (found.length > MAX_FOLDER_FILES) throw new HttpError(413, tooManyFiles)
  }
  return found
}

/** The place of a YAML file inside `root`, reached through no link. */
function resolveInside(root: string, path: string): string {
  if (!isYamlPath(path)) throw new HttpError(403, 'Only YAML files inside the folder can be used.')
  return path.split('/').reduce((parent, name) => {
    const next = join(parent, name)
    if (lstatSync(next, { throwIfNoEntry: false })?.isSymbolicLink())
      throw new HttpError(403, 'Links are not followed.')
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

/** Writes only over the version that the page has seen. An empty text removes the file. */
export function writeFile(root: string, path: string, text: string, version: string): void {
  const file = resolveInside(root, path)
  if (versionOf(file) !== version) throw new HttpError(412, 'The file has changed on disk.')
  mkdirSync(dirname(file), { recursive: true })
  if (text === '') rmSync(file, { force: true })
  else saveFiles([{ path: file, text }], { cwd: root })
}
