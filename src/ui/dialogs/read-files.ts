import { MAX_INPUT_BYTES } from '../../kube/limits.ts'
import type { Diagnostic } from '../../text/diagnostic.ts'
import { decodeUtf8 } from '../../text/utf8.ts'
import type { InputFile } from '../../views/import/sort.ts'

/** Of a folder or a zip only these are read; a file chosen by itself is read whatever its name. */
const isWanted = (path: string): boolean =>
  /\.(?:ya?ml|json)$/i.test(path) && !/\/(?:\.|node_modules\/|__MACOSX\/)/.test(path)

const unreadable = (name: string, id: Diagnostic['id'], message: string): InputFile => ({
  name,
  text: '',
  error: { id, severity: 'error', message },
})

const tooLarge = (name: string, size: string): InputFile =>
  unreadable(name, 'input-limit', `This file is ${size}, and the limit is 10 MiB.`)

function decoded(name: string, bytes: Uint8Array): InputFile {
  const { text = '', error } = decodeUtf8(bytes)
  return { name, text, error }
}

async function filesInZip(zip: string, bytes: Uint8Array): Promise<InputFile[]> {
  const { readZip } = await import('../../views/import/zip.ts')
  const read = readZip(bytes, (name) => isWanted(`/${name}`))
  if ('error' in read) return [unreadable(zip, 'unreadable', `This zip ${read.error}.`)]
  return read.entries.map(({ name, bytes }) => ({
    ...(bytes ? decoded(name, bytes) : tooLarge(name, 'larger once unpacked')),
    inFolder: true,
  }))
}

async function readFile(file: File): Promise<InputFile[]> {
  const name = file.webkitRelativePath || file.name
  if (file.size > MAX_INPUT_BYTES) return [tooLarge(name, `${(file.size / 2 ** 20).toFixed(1)} MiB`)]
  const content = await file.arrayBuffer().catch(() => undefined)
  if (!content) {
    return [
      unreadable(name, 'unreadable', 'This could not be read. If it is a folder, use “Choose a folder”.'),
    ]
  }
  const bytes = new Uint8Array(content)
  return /\.zip$/i.test(name) ? filesInZip(name, bytes) : [decoded(name, bytes)]
}

/** A zip is read as the folder it would unpack to. A file that cannot be read comes with its error. */
export async function readFiles(chosen: File[]): Promise<InputFile[]> {
  const files: InputFile[] = []
  for (const file of chosen) {
    const inFolder = Boolean(file.webkitRelativePath)
    if (inFolder && !isWanted(file.webkitRelativePath)) continue
    for (const each of await readFile(file)) files.push({ inFolder, ...each })
  }
  return files.sort((a, b) => a.name.localeCompare(b.name))
}

/** The input exists only for its click, so that the page never has two. */
export function chooseFiles(
  what: 'multiple' | 'webkitdirectory',
  onChosen: (files: File[]) => unknown,
): void {
  const input = Object.assign(document.createElement('input'), { type: 'file', [what]: true })
  input.onchange = () => onChosen([...(input.files ?? [])])
  input.click()
}
