import { readFiledCase } from '../../karmada/cases/read.ts'
import { readCustomizations, toDraft } from '../../karmada/customization/read.ts'
import type { Draft, Target, TestCase } from '../../karmada/model.ts'
import { readDocuments } from '../../kube/documents.ts'
import { compareBytes } from '../../kube/go-text.ts'
import { type Diagnostic, describeDiagnostic, isError, type Severity } from '../../text/diagnostic.ts'
import { ownerOf } from '../karmada/kept.ts'
import { casesFolderOf, isCasePath } from './paths.ts'

/** The texts of a folder's files, by path. */
export type Files = Record<string, string>

/** One customization of a folder. */
export interface Entry {
  path: string
  name: string
}

export interface EntryIn {
  files: Files
  entry: Entry
}

/** A document of a test file, byte for byte. */
export interface CaseDocument {
  text: string
  testCase?: TestCase
}

export interface Listing {
  entries: (Entry & { target: Target })[]
  /** Why a file was not read, by path. */
  unreadable: Record<string, string>
  /** What is amiss in the files that were read, and would not show in a workspace. */
  remarks: { path: string; severity: Severity; message: string }[]
}

const pathsOf = (files: Files): string[] => Object.keys(files).sort(compareBytes)

export const draftsIn = (files: Files): (Draft & { path: string })[] =>
  pathsOf(files)
    .filter(
      (path) => !isCasePath(path) && /ResourceInterpreterCustomization|luaScript/i.test(files[path] ?? ''),
    )
    .flatMap((path) =>
      readCustomizations(files[path] ?? '').customizations.map((each) => ({ ...toDraft(each), path })),
    )

/** The customizations, and why any file that may hold one or its cases cannot be read. */
export function listEntries(files: Files): Listing {
  const all = draftsIn(files).map(({ path, name, target }) => ({ path, name, target }))
  const entries = all.filter(
    (entry) => entry === all.find(({ path, name }) => path === entry.path && name === entry.name),
  )
  const repeats = all
    .filter((entry) => !entries.includes(entry))
    .map(({ path, name }) => [
      path,
      `A second customization here is named ${name}. Only the first can be opened.`,
    ])
  const caseFolders = [...new Set(entries.map(({ path }) => casesFolderOf(path)))]
  const listing: Listing = { entries, unreadable: Object.fromEntries(repeats), remarks: [] }
  for (const [path, text] of Object.entries(files)) {
    const holdsCases = caseFolders.some((folder) => path.startsWith(folder))
    const holdsScripts = /luaScript/i.test(text) && !isCasePath(path)
    if (!holdsCases && !holdsScripts) continue
    const { diagnostics } = holdsCases ? caseDocuments(path, text) : readCustomizations(text)
    const error = diagnostics.find(isError)
    if (error) listing.unreadable[path] = describeDiagnostic(error)
    for (const each of error ? [] : diagnostics) {
      // The review of the customization reports this one.
      if (each.id === 'unknown-field' && holdsScripts) continue
      // As in `rulepad check`, because a case with a misspelt field tests something else.
      const isGrave = each.id === 'unknown-field' && each.fix
      listing.remarks.push({
        path,
        severity: isGrave ? 'error' : each.severity,
        message: describeDiagnostic(each),
      })
    }
  }
  return listing
}

function caseDocuments(path: string, text: string): { read: CaseDocument[]; diagnostics: Diagnostic[] } {
  const { documents, diagnostics } = readDocuments(text)
  const read = documents.map((document) => ({ text: document.asSaved, ...readFiledCase(document, path) }))
  return { read, diagnostics: [...diagnostics, ...read.flatMap((each) => each.diagnostics)] }
}

/** The documents of each file in the `testdata` folder beside an entry. Only the entry's own have a `testCase`. */
export function caseFilesOf(files: Files, entry: Entry): Map<string, CaseDocument[]> {
  const folder = casesFolderOf(entry.path)
  const neighbours = draftsIn(
    Object.fromEntries(Object.entries(files).filter(([path]) => casesFolderOf(path) === folder)),
  )
  // A case goes to the customization that would run it. One that none would run goes to the first, to be mended there.
  const isOwn = (testCase: TestCase): boolean => {
    const owner = ownerOf(testCase, neighbours) ?? neighbours[0]
    return owner?.path === entry.path && owner.name === entry.name
  }
  const paths = pathsOf(files).filter((path) => path.startsWith(folder))
  return new Map(
    paths.map((path) => [
      path,
      caseDocuments(path, files[path] ?? '').read.map(({ text, testCase }) => ({
        text,
        testCase: testCase && isOwn(testCase) ? testCase : undefined,
      })),
    ]),
  )
}
