import { basename, dirname, join, resolve, sep } from 'node:path'
import { unzipSync } from 'fflate'
import { CASES_FOLDER } from '../karmada/cases/layout.ts'
import { MAX_INPUT_BYTES } from '../kube/limits.ts'
import { decodeFile, readBytes, readFile, type TextFile } from './files.ts'
import { CommandError, type Host } from './host.ts'
import { expandPath, filesIn, isFolder } from './paths.ts'

/** A file under one of the paths given to `test` or `check`. */
export interface ProjectFile {
  path: string
  /** Whether the command line names this very file. */
  isNamed: boolean
  read(): Promise<TextFile>
  /** The files in the `testdata` folder beside it. */
  caseFiles(): ProjectFile[]
}

const isSearched = (name: string): boolean =>
  !name.startsWith('.') && !['node_modules', '__MACOSX'].includes(name)

function fileOnDisk(path: string, isNamed: boolean, host: Host): ProjectFile {
  const cases = join(dirname(path), CASES_FOLDER)
  return {
    path,
    isNamed,
    read: () => readFile(path, host),
    caseFiles: () => (path !== '-' && isFolder(cases, host.cwd) ? filesOnDisk(cases, host, isSearched) : []),
  }
}

const filesOnDisk = (folder: string, host: Host, enters: (name: string) => boolean): ProjectFile[] =>
  filesIn(folder, host.cwd, enters)
    .filter((path) => isSearched(basename(path)))
    .map((path) => fileOnDisk(path, false, host))

function unzip(path: string, bytes: Uint8Array): Record<string, Uint8Array> {
  let size = 0
  try {
    return unzipSync(bytes, {
      filter({ name, originalSize }) {
        size += originalSize
        if (size > MAX_INPUT_BYTES) throw new Error('it unpacks to more than the limit of 10 MiB')
        return !name.endsWith('/') && name.split('/').every(isSearched)
      },
    })
  } catch (error) {
    throw new CommandError(`"${path}" cannot be unpacked: ${(error as Error).message}`)
  }
}

/** The zip that the playground exports is read as the folder it would unpack to. */
async function filesInZip(zip: string, host: Host): Promise<ProjectFile[]> {
  const entries = Object.entries(unzip(zip, await readBytes(zip, host))).sort(([a], [b]) => (a < b ? -1 : 1))
  const files = entries.map(([name, bytes]): ProjectFile => {
    const path = join(zip, name)
    const cases = join(dirname(path), CASES_FOLDER, sep)
    return {
      path,
      isNamed: false,
      read: async () => decodeFile(path, bytes),
      caseFiles: () => files.filter((file) => file.path.startsWith(cases)),
    }
  })
  return files.filter(({ path }) => !path.slice(zip.length).split(sep).includes(CASES_FOLDER))
}

/** Each file under the paths, once. Those in a `testdata` folder are reached through `caseFiles`. */
export async function findFiles(paths: string[], host: Host): Promise<ProjectFile[]> {
  const filesAt = (path: string): ProjectFile[] | Promise<ProjectFile[]> => {
    if (isFolder(path, host.cwd))
      return filesOnDisk(path, host, (name) => isSearched(name) && name !== CASES_FOLDER)
    return path.endsWith('.zip') ? filesInZip(path, host) : [fileOnDisk(path, true, host)]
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
