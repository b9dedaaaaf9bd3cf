import { createReadStream, readFileSync, statSync } from 'node:fs'
import { resolve } from 'node:path'
import { MAX_INPUT_BYTES } from '../../kube/limits.ts'
import type { Diagnostic, TextFile, Unchecked } from '../../text/diagnostic.ts'
import type { Position, Range } from '../../text/positions.ts'
import { decodeUtf8 } from '../../text/utf8.ts'
import { CommandError, type Host } from '../host.ts'
import { oneLine } from '../terminal.ts'
import { expandPath, filesIn, isFolder, isManifestName } from './paths.ts'

/** With an error, the text is empty, and so are the bytes unless only decoding failed. */
export interface FileContent extends TextFile {
  bytes: Uint8Array
  error?: Diagnostic
}

export type Located = Diagnostic & { path: string }
/** A finding or, as a note, something that was not checked. */
export type Line = Omit<Located, 'id'> & { id: string }

/** Something in a file that was not checked. */
export type Gap = Unchecked & { path: string; range?: Range }

/** karmadactl's name for standard input. */
export const STDIN = 'STDIN'

export const unreadable = (message: string, id: Diagnostic['id'] = 'unreadable'): { error: Diagnostic } => ({
  error: { id, severity: 'error', message },
})

export type Bytes = { bytes: Uint8Array } | { error: Diagnostic }

export const tooLarge: Bytes = unreadable('This file is larger than the limit of 10 MiB.', 'input-limit')

/** Stops at the size limit, so that a huge file or an endless pipe is refused at once. */
export async function readBytes(path: string, host: Host): Promise<Bytes> {
  const absolute = resolve(host.cwd, path)
  const chunks: Uint8Array[] = []
  let size = 0
  try {
    const stats = path === '-' ? undefined : statSync(absolute)
    if (stats?.isFile()) return stats.size > MAX_INPUT_BYTES ? tooLarge : { bytes: readFileSync(absolute) }
    for await (const chunk of stats ? createReadStream(absolute) : host.stdin()) {
      chunks.push(chunk)
      size += chunk.length
      if (size > MAX_INPUT_BYTES) return tooLarge
    }
  } catch (error) {
    if (error instanceof CommandError) throw error
    return unreadable(`This file cannot be read (${(error as NodeJS.ErrnoException).code}).`)
  }
  return { bytes: Buffer.concat(chunks) }
}

export function contentOf(given: string, read: Bytes): FileContent {
  const path = given === '-' ? STDIN : given
  if ('error' in read) return { path, text: '', bytes: new Uint8Array(), error: read.error }
  const { text = '', error } = decodeUtf8(read.bytes)
  return { path, text, bytes: read.bytes, error }
}

/** For a file without which the command cannot go on. */
export async function readFile(path: string, host: Host): Promise<TextFile> {
  const content = contentOf(path, await readBytes(path, host))
  if (content.error) throw new CommandError(`${content.path}: ${content.error.message}`)
  return content
}

/** The files that the values of a karmadactl flag name: files of any extension, folders, patterns or `-`. */
export async function readNamedFiles(values: string[], host: Host, recursive = false): Promise<TextFile[]> {
  const manifestsAt = (path: string): string[] =>
    isFolder(path, host.cwd) ? filesIn(path, host.cwd, recursive).filter(isManifestName) : [path]
  const files: TextFile[] = []
  for (const value of values) {
    const paths = value === '-' ? [value] : expandPath(value, host.cwd).flatMap(manifestsAt)
    for (const path of paths) files.push(await readFile(path, host))
    if (files.length === 0) throw new CommandError(`"${value}" holds no .json, .yaml or .yml file`)
  }
  return files
}

export const placeOf = (path: string, position?: Position): string =>
  oneLine(position ? `${path}:${position.line}:${position.column}` : path)

/** One line, in the form that editors and CI systems turn into links. */
export const formatDiagnostic = (
  path: string,
  { range, severity, message, id }: Omit<Line, 'path'>,
): string =>
  `${placeOf(path, range?.start)}: ${severity}: ${message.trim().replace(/\s+/g, (space) => (space.includes('\n') ? ' ' : space))} [${id}]\n`

export const asNote = (gap: Gap): Line => ({
  ...gap,
  severity: 'info',
  message: `Not checked: ${gap.message}`,
})

export const formatLocated = (all: Line[]): string =>
  all.map((each) => formatDiagnostic(each.path, each)).join('')
