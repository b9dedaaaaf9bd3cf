import { unzipSync } from 'fflate'
import { MAX_INPUT_BYTES } from '../../kube/limits.ts'

export interface ZipEntry {
  /** With forward slashes, and without `./`. */
  name: string
  /** Absent if this entry alone is over the size limit. */
  bytes?: Uint8Array
}

const normalised = (name: string): string =>
  name
    .split(/[\\/]/)
    .filter((part) => part !== '' && part !== '.')
    .join('/')

/** The wanted files of a zip, sorted by name. The error completes a sentence that starts with the zip's name. */
export function readZip(
  zip: Uint8Array,
  isWanted: (name: string) => boolean,
): { entries: ZipEntry[] } | { error: string } {
  const entries: ZipEntry[] = []
  let total = 0
  try {
    const files = unzipSync(zip, {
      filter(file) {
        const name = normalised(file.name)
        if (/[\\/]$/.test(file.name) || !isWanted(name)) return false
        const size = Math.max(file.size, file.originalSize)
        if (size > MAX_INPUT_BYTES) entries.push({ name })
        else total += size
        if (total > MAX_INPUT_BYTES) throw new Error('it unpacks to more than the limit of 10 MiB')
        return size <= MAX_INPUT_BYTES
      },
    })
    for (const [name, bytes] of Object.entries(files)) entries.push({ name: normalised(name), bytes })
    return { entries: entries.sort((a, b) => (a.name < b.name ? -1 : 1)) }
  } catch (error) {
    return { error: `cannot be unpacked: ${(error as Error).message}` }
  }
}
