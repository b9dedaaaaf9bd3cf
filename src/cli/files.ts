import { createReadStream } from 'node:fs'
import { resolve } from 'node:path'
import { MAX_INPUT_BYTES } from '../kube/limits.ts'
import type { Diagnostic } from '../text/diagnostic.ts'
import type { Position } from '../text/positions.ts'
import { CommandError, type Host } from './host.ts'
import { expandPath, filesIn, isFolder, isManifestName } from './paths.ts'

export interface TextFile {
  path: string
  text: string
}

/** karmadactl's name for standard input. */
const STDIN = 'STDIN'

/** Stops at the size limit, so that a huge file or an endless pipe is refused at once. */
export async function readBytes(path: string, host: Host): Promise<Uint8Array> {
  const chunks: Uint8Array[] = []
  let size = 0
  try {
    for await (const chunk of path === '-' ? host.stdin() : createReadStream(resolve(host.cwd, path))) {
      chunks.push(chunk)
      size += chunk.length
      if (size > MAX_INPUT_BYTES) break
    }
  } catch (error) {
    throw new CommandError(`the file "${path}" cannot be read (${(error as NodeJS.ErrnoException).code})`)
  }
  if (size > MAX_INPUT_BYTES) throw new CommandError(`"${path}" is larger than the limit of 10 MiB`)
  return Buffer.concat(chunks)
}

export function decodeFile(path: string, bytes: Uint8Array): TextFile {
  try {
    return { path, text: new TextDecoder('utf-8', { fatal: true }).decode(bytes) }
  } catch {
    throw new CommandError(`"${path}" is not UTF-8 text. Save it again with the UTF-8 encoding.`)
  }
}

export const readFile = async (path: string, host: Host): Promise<TextFile> =>
  decodeFile(path === '-' ? STDIN : path, await readBytes(path, host))

/** The files that the values of a karmadactl flag name: files of any extension, folders, patterns or `-`. */
export async function readNamedFiles(values: string[], host: Host, recursive = false): Promise<TextFile[]> {
  const manifestsAt = (path: string): string[] =>
    isFolder(path, host.cwd) ? filesIn(path, host.cwd, () => recursive).filter(isManifestName) : [path]
  const files: TextFile[] = []
  for (const value of values) {
    const paths = value === '-' ? [value] : expandPath(value, host.cwd).flatMap(manifestsAt)
    for (const path of paths) files.push(await readFile(path, host))
    if (files.length === 0) throw new CommandError(`"${value}" holds no .json, .yaml or .yml file`)
  }
  return files
}

export const placeOf = (path: string, position?: Position): string =>
  position ? `${path}:${position.line}:${position.column}` : path

/** One line, in the form that editors and CI systems turn into links. */
export const formatDiagnostic = (path: string, { range, severity, message, id }: Diagnostic): string =>
  `${placeOf(path, range?.start)}: ${severity}: ${message.trim().replace(/\s*\n\s*/g, ' ')} [${id}]\n`
