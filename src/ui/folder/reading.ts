import { decodeUtf8 } from '../../text/utf8.ts'
import { matters } from '../../views/folder/paths.ts'
import { call } from '../../worker/call.ts'
import type { Input, Method, Output } from '../../worker/engines.ts'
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

/** Why a file gave no text, as against a text that is no valid YAML. */
const failures = new WeakMap<Folder, Record<string, string>>()

/** Reads the files that have changed. Returns whether any had. */
export async function reread(folder: Folder): Promise<boolean> {
  const { name, files: listed } = await folder.list()
  const known = useFolder.getState()
  const isSame = ({ path, version }: (typeof listed)[number]): boolean => known.versions[path] === version
  if (known.folder === folder && listed.length === Object.keys(known.versions).length && listed.every(isSame))
    return false

  const files: Record<string, string> = {}
  const failed: Record<string, string> = {}
  for (const file of listed) {
    const { path } = file
    const { text, error } =
      known.folder === folder && isSame(file)
        ? { text: known.files[path], error: failures.get(folder)?.[path] }
        : await folder.read(path).then(
            (bytes) => {
              const decoded = decodeUtf8(bytes)
              return { text: decoded.text, error: decoded.error?.message }
            },
            (failure: Error) => ({ text: undefined, error: failure.message }),
          )
    if (text !== undefined && matters(path, text)) files[path] = text
    if (error) failed[path] = error
  }
  const { entries, unreadable } = await askFolder('listEntries', files)
  const versions = Object.fromEntries(listed.map(({ path, version }) => [path, version]))
  failures.set(folder, failed)
  useFolder.setState({ folder, name, files, versions, entries, unreadable: { ...failed, ...unreadable } })
  return true
}
