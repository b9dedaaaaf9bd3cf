import { type Dirent, existsSync, readdirSync, statSync } from 'node:fs'
import { join, parse, resolve } from 'node:path'
import { compareBytes } from '../../kube/go-text.ts'
import { CommandError } from '../host.ts'

export const isManifestName = (path: string): boolean => /\.(json|ya?ml)$/.test(path)

export const isFolder = (path: string, cwd: string): boolean =>
  existsSync(resolve(cwd, path)) && statSync(resolve(cwd, path)).isDirectory()

export function entriesOf(folder: string, cwd: string): Dirent[] {
  try {
    return readdirSync(resolve(cwd, folder), { withFileTypes: true }).sort((a, b) =>
      compareBytes(a.name, b.name),
    )
  } catch (error) {
    throw new CommandError(`the folder "${folder}" cannot be read (${(error as NodeJS.ErrnoException).code})`)
  }
}

/** A folder's files in name order, as Go walks them. Links to folders are not followed. */
export function filesIn(folder: string, cwd: string, recursive: boolean): string[] {
  return entriesOf(folder, cwd).flatMap((entry) => {
    const path = join(folder, entry.name)
    if (!entry.isDirectory()) return [path]
    return recursive ? filesIn(path, cwd, true) : []
  })
}

function segmentPattern(segment: string): RegExp {
  const source = segment.replace(/\[\^?(?:\w-\w|\w)+\]|[^\w]/gu, (token) => {
    if (token === '*') return '.*'
    if (token === '?') return '.'
    return token.startsWith('[') && token.length > 1 ? token : `\\u{${token.codePointAt(0)?.toString(16)}}`
  })
  return new RegExp(`^${source}$`, 'su')
}

/** The path itself or, as in karmadactl, the matches of a pattern that the shell left alone. */
export function expandPath(path: string, cwd: string): string[] {
  if (/^https?:\/\//.test(path)) {
    throw new CommandError(
      'rulepad fetches no URLs. Pipe the file in instead: `curl -fsSL URL | rulepad ... -`.',
    )
  }
  if (path !== '' && existsSync(resolve(cwd, path))) return [path]
  const { root } = parse(path)
  let matches = [root || '.']
  for (const segment of path.slice(root.length).split('/')) {
    const pattern = segmentPattern(segment)
    const namesIn = (folder: string): string[] =>
      /[*?[]/.test(segment)
        ? entriesOf(folder, cwd).flatMap(({ name }) => (pattern.test(name) ? name : []))
        : [segment]
    matches = matches
      .filter((folder) => isFolder(folder, cwd))
      .flatMap((folder) => namesIn(folder).map((name) => join(folder, name)))
  }
  matches = matches.filter((match) => path !== '' && existsSync(resolve(cwd, match)))
  if (matches.length === 0) throw new CommandError(`the path "${path}" does not exist`)
  return matches
}
