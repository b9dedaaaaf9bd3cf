import { CASES_FOLDER } from '../karmada/cases/folder.ts'
import { type ParsedCase, parseCase } from '../karmada/cases/parse.ts'
import { isTestCase, readCase } from '../karmada/cases/read.ts'
import { objectOf } from '../karmada/inputs/arguments.ts'
import type { Target, TestCase } from '../karmada/model.ts'
import { targetOf } from '../karmada/target.ts'
import { readDocuments } from '../kube/documents.ts'
import type { SourceDocument } from '../kube/source-document.ts'
import { type Diagnostic, isError } from '../text/diagnostic.ts'
import type { Gap, Located } from './files.ts'
import type { Host } from './host.ts'
import { findFiles, type ProjectFile } from './project.ts'

export interface FiledCase extends ParsedCase {
  path: string
  file: ProjectFile
  document: SourceDocument
  /** Among the documents of its file. */
  index: number
}

export interface CaseFiles {
  cases: FiledCase[]
  /** One list for each file or case that cannot be read. */
  unreadable: Located[][]
  warnings: Located[]
  /** Files that lie among the cases and are none, such as Thumbs.db. */
  gaps: Gap[]
}

export const targetOfCase = ({ operation, args }: ParsedCase): Target =>
  targetOf(objectOf(operation, args) ?? {})

/** The files that `--cases` names: those in its `testdata` folders or, if it has none, all. */
export async function findCaseFiles(path: string, host: Host): Promise<ProjectFile[]> {
  const files = await findFiles([path], host, true)
  const inTestdata = files.filter((file) => file.path.split(/[\\/]/).includes(CASES_FOLDER))
  return inTestdata.length > 0 ? inTestdata : files
}

export async function readCaseFiles(files: ProjectFile[]): Promise<CaseFiles> {
  const read: CaseFiles = { cases: [], unreadable: [], warnings: [], gaps: [] }
  for (const file of files) {
    const { path, text, error } = await file.read()
    const report = (diagnostics: Diagnostic[]): void => {
      const located = diagnostics.map((diagnostic) => ({ ...diagnostic, path }))
      if (located.some(isError)) read.unreadable.push(located)
      else for (const warning of located) read.warnings.push(warning)
    }
    const { documents, diagnostics } = readDocuments(text)
    if (!file.isManifest && !documents.some(({ value }) => isTestCase(value))) {
      read.gaps.push({ id: 'not-a-case', message: 'This file holds no test case.', ...error, path })
      continue
    }
    report(error ? [error] : diagnostics)
    for (const [index, document] of documents.entries()) {
      const { parsed, diagnostics } = parseCase(document)
      report(diagnostics)
      if (parsed) read.cases.push({ ...parsed, path, file, document, index })
    }
  }
  return read
}

/** With their parts as text, as a review and a link take them. */
export const asTestCases = (cases: FiledCase[]): TestCase[] =>
  cases.flatMap(({ document }) => readCase(document).testCase ?? [])

/** For a command that uses cases as inputs, and leaves their faults to `rulepad test`. */
export const unusedCases = ({ unreadable, gaps }: CaseFiles): Gap[] => [
  ...gaps,
  ...unreadable.flatMap((diagnostics) => diagnostics.find(isError) ?? []),
]
