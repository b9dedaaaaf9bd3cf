import { MAX_INPUT_BYTES } from '../kube/limits.ts'
import {
  FORMAT_VERSION,
  formatOf,
  newerFormat,
  type Opened,
  parseWorkspace,
  serializeWorkspace,
} from './format.ts'
import type { Workspace } from './workspace.ts'

/** Tells a cut-off link from a corrupt one, and keeps a final `_` or `-` from being read as punctuation. */
const END = '.end'
/** Chat tools and mail filters may escape the `=`, even twice. */
const FRAGMENT = /^#?v(\d+)(?:=|%(?:25)?3D)(.*)$/is

export type Packed = { fragment: string } | { error: string }

export async function packLink(workspace: Workspace): Promise<Packed> {
  const document = new Blob([serializeWorkspace(workspace)])
  if (document.size > MAX_INPUT_BYTES) {
    return { error: 'The workspace is larger than the 10 MiB that a link may hold. Leave out a bulky part.' }
  }
  const deflated = document.stream().pipeThrough(new CompressionStream('deflate'))
  const bytes = new Uint8Array(await new Response(deflated).arrayBuffer())
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''))
  const data = base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '')
  return { fragment: `#v${formatOf(workspace)}=${data}${END}` }
}

/** Gives nothing past the limit, and stops there, so that a small link cannot unpack into gigabytes. */
async function inflate(data: string): Promise<string | undefined> {
  const bytes = Uint8Array.from(atob(data.replaceAll('-', '+').replaceAll('_', '/')), (c) => c.charCodeAt(0))
  let size = 0
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream) {
      size += chunk.length
      if (size > MAX_INPUT_BYTES) stream.terminate()
      else stream.enqueue(chunk)
    },
  })
  const inflated = new Blob([bytes]).stream().pipeThrough(new DecompressionStream('deflate'))
  const text = await new Response(inflated.pipeThrough(limit)).text()
  return size > MAX_INPUT_BYTES ? undefined : text
}

export const isLink = (fragment: string): boolean => /^#?v\d/.test(fragment)

export async function unpackLink(fragment: string): Promise<Opened> {
  const [, version, rest = ''] = FRAGMENT.exec(fragment) ?? []
  if (Number(version) > FORMAT_VERSION) return newerFormat('This link', Number(version))
  const end = rest.indexOf(END)
  if (end < 0) {
    return {
      fault: 'cut-off',
      message: `This link is cut off: a whole one ends in "${END}". Ask for it again, or for a workspace file.`,
    }
  }
  try {
    const text = await inflate(rest.slice(0, end))
    if (text !== undefined) return parseWorkspace(text, 'This link')
    return {
      fault: 'oversized',
      message: 'This link is too large: it unpacks to more than the 10 MiB limit.',
    }
  } catch {
    return { fault: 'corrupt', message: 'This link is corrupt: some of its characters were changed or lost.' }
  }
}
