import { basename, dirname, join, resolve } from 'node:path'
import { CASES_FOLDER, CUSTOMIZATIONS_FILE } from '../../karmada/cases/folder.ts'
import { CommandError, type Host } from '../host.ts'
import { type Bytes, contentOf, type FileContent, readBytes, tooLarge, unreadable } from './files.ts'
import { entriesOf, expandPath, isFolder } from './paths.ts'

/** A file under one of the paths given to a command. */
export interface ProjectFile {
  path: string
  /** Whether the command line names this very file. */
  isNamed: boolean
  /** Whether it may hold YAML or JSON, going by its name. So may a folder that cannot be listed. */
  isManifest: boolean
  /** Standard input and the entries of a zip cannot be written back. */
  isOnDisk: boolean
  read(): Promise<FileContent>
  /** The files in the `testdata` folder beside it. */
  caseFiles(): ProjectFile[]
}

export const isRulesFile = ({ isNamed, path }: ProjectFile): boolean =>
  isNamed || basename(path) === CUSTOMIZATIONS_FILE

export const isSearched = (name: string): boolean =>
  !name.startsWith('.') && !['node_modules', '__MACOSX'].includes(name)

export const hasManifestName = (path: string): boolean => /\.(json|ya?ml)$/i.test(path)

const fileInMemory = (path: string, read: Bytes): ProjectFile => ({
  path,
  isNamed: false,
  isManifest: hasManifestName(path) || 'error' in read,
  isOnDisk: false,
  read: async () => contentOf(path, read),
  caseFiles: () => [],
})

function fileOnDisk(path: string, isNamed: boolean, host: Host): ProjectFile {
  const cases = join(dirname(path), CASES_FOLDER)
  let content: Promise<FileContent> | undefined
  return {
    path,
    isNamed,
    isManifest: isNamed || hasManifestName(path),
    isOnDisk: path !== '-',
    read: () => (content ??= readBytes(path, host).then((read) => contentOf(path, read))),
    caseFiles: () => (path !== '-' && isFolder(cases, host.cwd) ? filesOnDisk(cases, host, true) : []),
  }
}

/** In name order. Links to folders are not followed, and a pipe that nobody named would never end. */
function filesOnDisk(folder: string, host: Host, withCases: boolean): ProjectFile[] {
  try {
    return entriesOf(folder, host.cwd).flatMap((entry) => {
      const path = join(folder, entry.name)
      if (!isSearched(entry.name) || entry.isFIFO()) return []
      if (!entry.isDirectory()) return fileOnDisk(path, false, host)
      return withCases || entry.name !== CASES_FOLDER ? filesOnDisk(path, host, withCases) : []
    })
  } catch (error) {
    if (!(error instanceof CommandError)) throw error
    return [fileInMemory(folder, unreadable(error.message))]
  }
}

/** The zip that the playground exports is read as the folder it would unpack to. */
async function filesInZip(zip: string, host: Host, withCases: boolean): Promise<ProjectFile[]> {
  const { readZip } = await import('../../views/import/zip.ts')
  const read = await readBytes(zip, host)
  const refuse = (why: Bytes): ProjectFile[] => [{ ...fileInMemory(zip, why), isNamed: true }]
  if ('error' in read) return refuse(read)
  const unpacked = readZip(read.bytes, (name) => name.split('/').every(isSearched))
  if ('error' in unpacked) return refuse(unreadable(`This file ${unpacked.error}`))
  const casesBeside = new Map<string, ProjectFile[]>()
  return unpacked.entries.flatMap(({ name, bytes }) => {
    const folders = name.split('/').slice(0, -1)
    const depth = folders.indexOf(CASES_FOLDER)
    const home = (depth < 0 ? folders : folders.slice(0, depth)).join('/')
    const cases = casesBeside.get(home) ?? []
    casesBeside.set(home, cases)
    const file = fileInMemory(join(zip, name), bytes ? { bytes } : tooLarge)
    if (depth < 0) return { ...file, caseFiles: () => cases }
    cases.push(file)
    return withCases ? file : []
  })
}

/** Each file under the paths, once. Unless `withCases`, those in a `testdata` folder are left to `caseFiles`. */
export async function findFiles(paths: string[], host: Host, withCases = false): Promise<ProjectFile[]> {
  const filesAt = (path: string): ProjectFile[] | Promise<ProjectFile[]> => {
    if (isFolder(path, host.cwd)) return filesOnDisk(path, host, withCases)
    return /\.zip$/i.test(path) ? filesInZip(path, host, withCases) : [fileOnDisk(path, true, host)]
  }
  const found = new Map<string, ProjectFile>()
  for (const path of paths.flatMap((given) => (given === '-' ? given : expandPath(given, host.cwd)))) {
    for (const file of await filesAt(path)) {
      const key = resolve(host.cwd, file.path)
      if (file.isNamed || !found.has(key)) found.set(key, file)
    }
  }
  return [...found.values()]
}
