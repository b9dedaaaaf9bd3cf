import { decodeUtf8 } from '../../text/utf8.ts'
import { type FileEntry, matters } from '../../views/folder/paths.ts'
import { call } from '../../worker/call.ts'
import type { Input, Method, Output } from '../../worker/engines.ts'
import { notify } from '../store/notices.ts'
import type { Folder } from './folders.ts'
import { useFolder } from './state.ts'

export async function askFolder<M extends Method<'folder'>>(
  method: M,
  input: Input<'folder', M>,
): Promise<Output<'folder', M>> {
  const reply = await call('folder', method, input, { background: true, urgent: method !== 'summaryOf' })
  if (reply.status === 'done') return reply.value
  throw new Error(reply.message)
}

let queue = Promise.resolve()

/** Reading and saving take turns, so that a save is never taken for somebody else's change. */
export function inTurn(work: () => Promise<unknown>): Promise<void> {
  queue = queue.then(work).then(
    () => {},
    (error: Error) => notify({ topic: 'disk', severity: 'error', message: error.message }),
  )
  return queue
}

/** A file that does not matter has neither a text nor a problem. */
type Content = FileEntry & { text?: string }

const contents = new WeakMap<Folder, Map<string, Content>>()

/** A browser refuses more than about a thousand requests at a time. */
const READS_AT_ONCE = 50

async function readFile(folder: Folder, file: FileEntry): Promise<Content> {
  if (file.problem) return file
  const { text, error } = decodeUtf8(await folder.read(file.path))
  if (error) return { ...file, problem: error.message }
  return matters(file.path, text) ? { ...file, text } : file
}

/** Makes `folder` the open one, and reads the files that have changed. Resolves to whether any had. */
export async function reread(folder: Folder): Promise<boolean> {
  const { id, name, files: listed } = await folder.list()
  const known = new Map(contents.get(folder))
  const changed = listed.filter(({ path, version }) => known.get(path)?.version !== version)
  if (useFolder.getState().folder === folder && changed.length === 0 && listed.length === known.size)
    return false

  // If a read fails, nothing is taken over: the file would pass for deleted.
  for (let start = 0; start < changed.length; start += READS_AT_ONCE) {
    const reads = changed.slice(start, start + READS_AT_ONCE).map((file) => readFile(folder, file))
    for (const content of await Promise.all(reads)) known.set(content.path, content)
  }
  const all = listed.flatMap(({ path }) => known.get(path) ?? [])
  const byPath = (part: 'text' | 'problem'): Record<string, string> =>
    Object.fromEntries(all.flatMap((each) => (each[part] === undefined ? [] : [[each.path, each[part]]])))
  const files = byPath('text')
  const { entries, unreadable, remarks } = await askFolder('listEntries', files)
  contents.set(folder, new Map(all.map((each) => [each.path, each])))
  useFolder.setState({
    folder,
    id,
    name,
    files,
    entries,
    remarks,
    unreadable: { ...byPath('problem'), ...unreadable },
  })
  return true
}

/** Makes the next `reread` read these files, whatever their versions say. */
export function distrust(folder: Folder, paths: string[]): void {
  for (const path of paths) contents.get(folder)?.set(path, { path, version: '' })
}
