import { type IDBPDatabase, openDB } from 'idb'
import { MAX_INPUT_BYTES } from '../../kube/limits.ts'
import { decodeUtf8 } from '../../text/utf8.ts'
import {
  type FileEntry,
  isVisible,
  isYamlPath,
  MAX_FOLDER_FILES,
  tooLargeFile,
  tooManyFiles,
} from '../../views/folder/paths.ts'
import { newId } from '../store/workspaces.ts'
import type { Folder } from './folders.ts'

/** A folder that the user picked through the File System Access API. */
export interface Picked {
  id: string
  root: FileSystemDirectoryHandle
}

declare global {
  interface FileSystemHandle {
    queryPermission(options: { mode: 'readwrite' }): Promise<PermissionState>
    requestPermission(options: { mode: 'readwrite' }): Promise<PermissionState>
  }
}

const STORE = 'folders'

const database = (): Promise<IDBPDatabase> =>
  openDB('rulepad-folders', 1, { upgrade: (db) => db.createObjectStore(STORE, { keyPath: 'id' }) })

export const pickedEarlier = (): Promise<Picked[]> =>
  database()
    .then((db) => db.getAll(STORE))
    .catch(() => [])

/** A folder that is picked again has the id that it had. Without storage, it lasts as long as the page. */
export async function identify(root: FileSystemDirectoryHandle): Promise<Picked> {
  for (const { id, root: earlier } of await pickedEarlier())
    if (await root.isSameEntry(earlier)) return { id, root }
  const picked = { id: `picked:${newId()}`, root }
  await database()
    .then((db) => db.put(STORE, picked))
    .catch(() => {})
  return picked
}

/** What cannot be read is listed with the reason, and hides nothing else. */
const asProblem =
  (path: string) =>
  (error: Error): FileEntry[] => {
    if (!(error instanceof DOMException)) throw error
    return [{ path, version: error.name, problem: error.message }]
  }

async function describeFile(handle: FileSystemFileHandle, path: string): Promise<FileEntry[]> {
  const { lastModified, size } = await handle.getFile()
  return [
    { path, version: `${lastModified}-${size}`, problem: size > MAX_INPUT_BYTES ? tooLargeFile : undefined },
  ]
}

async function filesIn(folder: FileSystemDirectoryHandle, prefix: string): Promise<FileEntry[]> {
  const found: FileEntry[] = []
  for await (const handle of folder.values()) {
    const path = prefix + handle.name
    if (handle.kind === 'directory' && isVisible(handle.name))
      found.push(...(await filesIn(handle, `${path}/`).catch(asProblem(`${path}/`))))
    else if (handle.kind === 'file' && isYamlPath(path))
      found.push(...(await describeFile(handle, path).catch(asProblem(path))))
    if (found.length > MAX_FOLDER_FILES) throw new Error(tooManyFiles)
  }
  return found
}

export function pickedFolder({ id, root }: Picked): Folder {
  async function locate(
    path: string,
    create = false,
  ): Promise<[FileSystemDirectoryHandle, FileSystemFileHandle]> {
    if (!isYamlPath(path)) throw new Error('Only YAML files inside the folder can be used.')
    const names = path.split('/')
    let parent = root
    for (const name of names.slice(0, -1)) parent = await parent.getDirectoryHandle(name, { create })
    return [parent, await parent.getFileHandle(names.at(-1) ?? '', { create })]
  }
  const read = async (path: string): Promise<Uint8Array> =>
    new Uint8Array(await (await (await locate(path))[1].getFile()).arrayBuffer())

  const textOf = (path: string): Promise<string | null | undefined> =>
    read(path).then(
      (bytes) => decodeUtf8(bytes).text,
      (error: Error) => (error.name === 'NotFoundError' ? null : Promise.reject(error)),
    )

  async function put(path: string, text: string | null): Promise<void> {
    const [parent, handle] = await locate(path, true)
    if (text === null) return parent.removeEntry(handle.name)
    // The browser writes to a swap file, and puts it in place on closing.
    await new Blob([text]).stream().pipeTo(await handle.createWritable())
  }

  // Tabs take turns, so that none reads or checks a file that another is writing.
  const alone = <T>(work: () => Promise<T>): Promise<T> => navigator.locks.request(id, work)
  return {
    address: { picked: id },
    list: () => alone(async () => ({ id, name: root.name, files: await filesIn(root, '') })),
    read: (path) => alone(() => read(path)),
    write: (writes) =>
      alone(async () => {
        for (const { path, earlier } of writes) if ((await textOf(path)) !== earlier) return false
        for (const [index, { path, text }] of writes.entries()) {
          await put(path, text).catch(async (error: Error) => {
            for (const done of writes.slice(0, index)) await put(done.path, done.earlier)
            throw new Error(`${path} cannot be written. ${error.message}`)
          })
        }
        return true
      }),
  }
}
