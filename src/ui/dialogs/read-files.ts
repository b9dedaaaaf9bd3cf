import { MAX_INPUT_BYTES } from '../../kube/limits.ts'
import type { InputFile } from '../../views/import/sort.ts'

/** Of a folder's files only these are read; a file chosen by itself is read whatever its name. */
const READABLE = /\.(?:ya?ml|json)$/i

export async function readFiles(chosen: File[]): Promise<{ files: InputFile[] } | { error: string }> {
  const wanted = chosen.filter(({ name, webkitRelativePath }) => !webkitRelativePath || READABLE.test(name))
  const large = wanted.find(({ size }) => size > MAX_INPUT_BYTES)
  if (large)
    return { error: `${large.name} is ${(large.size / 2 ** 20).toFixed(1)} MiB, and the limit is 10 MiB.` }
  const files: InputFile[] = []
  for (const file of wanted) {
    try {
      files.push({ name: file.webkitRelativePath || file.name, text: await file.text() })
    } catch {
      return {
        error: `${file.name} could not be read. If it is a folder, use “Choose a folder” under Import.`,
      }
    }
  }
  return { files: files.sort((a, b) => a.name.localeCompare(b.name)) }
}
