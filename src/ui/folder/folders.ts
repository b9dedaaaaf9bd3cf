import { MAX_INPUT_BYTES } from '../../kube/limits.ts'
import {
  type FileEntry,
  isVisible,
  isYamlPath,
  MAX_FOLDER_FILES,
  tooManyFiles,
} from '../../views/folder/paths.ts'

/** The YAML files of a folder on the user's machine. A failure is thrown, with a message for the user. */
export interface Folder {
  list(): Promise<{ name: string; files: FileEntry[] }>
  read(path: string): Promise<Uint8Array>
  /** Fails unless the file still has `version`, which is empty for a new one. An empty text removes it. */
  write(file: FileEntry, text: string): Promise<void>
}

/** The folder of `rulepad serve DIR`. */
export function servedFolder(token: string): Folder {
  async function send(query: Partial<FileEntry>, init?: RequestInit): Promise<Response> {
    const response = await fetch(`./folder?${new URLSearchParams(query)}`, {
      ...init,
      headers: { Authorization: `Bearer ${token}` },
    }).catch(() => {
      throw new Error('`rulepad serve` does not answer. Start it again, and open the address that it prints.')
    })
    if (!response.ok)
      throw new Error(
        response.status === 404 ? 'No such folder or file is served here.' : await response.text(),
      )
    return response
  }
  return {
    list: async () => (await send({})).json(),
    read: async (path) => new Uint8Array(await (await send({ path })).arrayBuffer()),
    write: async (file, body) => void (await send(file, { method: 'PUT', body })),
  }
}

const versionOf = ({ lastModified, size }: File): string => `${lastModified}-${size}`

/** A folder that the user picked through the File System Access API. */
export function pickedFolder(root: FileSystemDirectoryHandle): Folder {
  async function collect(
    folder: FileSystemDirectoryHandle,
    prefix: string,
    found: FileEntry[],
  ): Promise<FileEntry[]> {
    for await (const handle of folder.values()) {
      const path = prefix + handle.name
      if (handle.kind === 'directory' && isVisible(handle.name)) await collect(handle, `${path}/`, found)
      else if (handle.kind === 'file' && isYamlPath(path))
        found.push({ path, version: versionOf(await handle.getFile()) })
      if (found.length > MAX_FOLDER_FILES) throw new Error(tooManyFiles)
    }
    return found
  }
  async function locate(
    path: string,
    create: boolean,
  ): Promise<[FileSystemDirectoryHandle, FileSystemFileHandle]> {
    const names = path.split('/')
    let parent = root
    for (const name of names.slice(0, -1)) parent = await parent.getDirectoryHandle(name, { create })
    return [parent, await parent.getFileHandle(names.at(-1) ?? '', { create })]
  }
  return {
    list: async () => ({ name: root.name, files: await collect(root, '', []) }),
    async read(path) {
      const file = await (await locate(path, false))[1].getFile()
      if (file.size > MAX_INPUT_BYTES) throw new Error('The file is larger than the limit of 10 MiB.')
      return new Uint8Array(await file.arrayBuffer())
    },
    async write({ path, version }, text) {
      if (!isYamlPath(path)) throw new Error('Only YAML files inside the folder can be used.')
      const [parent, handle] = await locate(path, true)
      const file = await handle.getFile()
      if (version === '' ? file.size > 0 : version !== versionOf(file))
        throw new Error('The file has changed on disk.')
      if (text === '') return parent.removeEntry(handle.name)
      // The browser writes to a swap file, and puts it in place on closing.
      const stream = await handle.createWritable()
      await stream.write(text)
      await stream.close()
    },
  }
}
