import { caseSamples } from '../../karmada/cases/case-samples.ts'
import { CASES_FOLDER } from '../../karmada/cases/folder.ts'
import { type ParsedCase, parseCase } from '../../karmada/cases/parse.ts'
import { isTestCase } from '../../karmada/cases/read.ts'
import { objectOf } from '../../karmada/inputs/arguments.ts'
import type { Target, TestCase } from '../../karmada/model.ts'
import { targetOf } from '../../karmada/target.ts'
import { readDocuments } from '../../kube/documents.ts'
import type { SourceDocument } from '../../kube/source-document.ts'
import { toYaml } from '../../kube/to-yaml.ts'
import { type Diagnostic, isError } from '../../text/diagnostic.ts'
import type { Host } from '../host.ts'
import type { Gap, Located } from './files.ts'
import { findFiles, type ProjectFile } from './project.ts'

/** In one file. Karmada's largest holds about twenty. */
const MAX_CASES = 5000

export interface FiledCase extends ParsedCase {
  path: string
  file: ProjectFile
  document: SourceDocument
  /** Among the documents of its file. */
  index: number
  /** Whether it names a result that its operation does not have. */
  canNeverPass: boolean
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
    if (documents.length > MAX_CASES) {
      const message = `This file holds ${documents.length} cases, and the limit is ${MAX_CASES}. Split it.`
      report([{ id: 'input-limit', severity: 'error', message }])
      continue
    }
    report(error ? [error] : diagnostics)
    for (const [index, document] of documents.entries()) {
      const { parsed, diagnostics } = parseCase(document)
      // A misspelt `output` or `statusItems` would leave a case that passes and tests something else.
      const isMisspelt = diagnostics.some(({ id, fix }) => id === 'unknown-field' && fix)
      report(isMisspelt ? diagnostics.map((each) => ({ ...each, severity: 'error' })) : diagnostics)
      const canNeverPass = diagnostics.some(({ id }) => id === 'invalid-case')
      if (parsed && !isMisspelt) read.cases.push({ ...parsed, path, file, document, index, canNeverPass })
    }
  }
  return read
}

/** With its parts as text, as a review takes it. They are written anew, which is far quicker than finding them. */
export function asTestCase({ name, operation, args, expected, withoutFinding }: FiledCase): TestCase {
  const [desired = '', observed = '', status = ''] = [args.desired, args.observed, args.items].map(
    (part) => part && toYaml(part),
  )
  const samples = caseSamples(operation, { desired, observed, status, replicas: args.replicas ?? 0 })
  return { name, operation, samples, expected: toYaml(expected), withoutFinding }
}

/** For a command that uses cases as inputs, and leaves their faults to `rulepad test`. */
export const unusedCases = ({ unreadable, gaps }: CaseFiles): Gap[] => [
  ...gaps,
  ...unreadable.flatMap((diagnostics) => diagnostics.find(isError) ?? []),
]
