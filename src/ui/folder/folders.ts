import type { FileWrite, FolderListing } from '../../views/folder/paths.ts'

/** The YAML files of a folder on the user's machine. A failure is thrown, with a message for the user. */
export interface Folder {
  /** What a reload needs to find the folder again. */
  address: { token: string } | { picked: string }
  list(): Promise<FolderListing>
  read(path: string): Promise<Uint8Array>
  /** Resolves to false, having written nothing, if a file no longer has its earlier text. */
  write(writes: FileWrite[]): Promise<boolean>
}

const CHANGED = 412

/** The folder of `rulepad serve DIR`. */
export function servedFolder(token: string): Folder {
  async function send(query: { path?: string }, init?: RequestInit): Promise<Response> {
    const response = await fetch(`./folder?${new URLSearchParams(query)}`, {
      ...init,
      headers: { Authorization: `Bearer ${token}` },
    }).catch(() => {
      throw new Error('rulepad serve does not answer. Start it again, and open the address that it prints.')
    })
    if (response.ok || response.status === CHANGED) return response
    throw new Error(
      response.status === 404 ? 'No such folder or file is served here.' : await response.text(),
    )
  }
  return {
    address: { token },
    list: async () => (await send({})).json(),
    read: async (path) => new Uint8Array(await (await send({ path })).arrayBuffer()),
    write: async (writes) => (await send({}, { method: 'PUT', body: JSON.stringify(writes) })).ok,
  }
}
