import { CASES_FOLDER } from '../../karmada/cases/folder.ts'

/** A file of a folder, by its path below it with forward slashes. `version` changes whenever its content may have. */
export interface FileEntry {
  path: string
  version: string
  /** Why it cannot be read. A subfolder that cannot be listed is such an entry too. */
  problem?: string
}

export interface FolderListing {
  /** The same whenever this folder is opened, and for no other. */
  id: string
  name: string
  files: FileEntry[]
}

/** A new text for a file that must still have the `earlier` one. Null stands for no file. */
export interface FileWrite {
  path: string
  text: string | null
  earlier: string | null
}

export const tooLargeFile = 'The file is larger than the limit of 10 MiB.'

export const MAX_FOLDER_FILES = 5000

export const tooManyFiles = `The folder holds more than ${MAX_FOLDER_FILES} YAML files. Open one of its subfolders.`

/** Hidden folders stay closed, so that nothing can be written to `.git` or `.github`. */
export const isVisible = (name: string): boolean =>
  /^[^./\\\0][^/\\\0]*$/.test(name) && name !== 'node_modules'

/** The only files of a folder that are listed, read or written. */
export const isYamlPath = (path: string): boolean => /\.ya?ml$/.test(path) && path.split('/').every(isVisible)

export const casesFolderOf = (path: string): string =>
  `${path.slice(0, path.lastIndexOf('/') + 1)}${CASES_FOLDER}/`

export const isCasePath = (path: string): boolean => path.split('/').includes(CASES_FOLDER)

/** Other files are read once and forgotten, so that a whole repository can be opened. */
export const matters = (path: string, text: string): boolean =>
  isCasePath(path) || /ResourceInterpreter|luaScript|CustomResourceDefinition/i.test(text)
