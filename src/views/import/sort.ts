import { isCrd } from '../../crd/definition.ts'
import { definedTargets } from '../../crd/target-schema.ts'
import { isWork } from '../../fleet/incident/kinds.ts'
import { isTestCase, readFiledCase } from '../../karmada/cases/read.ts'
import { isEditFile, readEditFile } from '../../karmada/customization/edit-file.ts'
import {
  customizationType,
  isCustomization,
  readCustomization,
  toDraft,
} from '../../karmada/customization/read.ts'
import { holdsStatusItems, readStatusItems } from '../../karmada/inputs/status-items.ts'
import type { Draft, Target, TestCase } from '../../karmada/model.ts'
import { targetOf } from '../../karmada/target.ts'
import { readDocuments } from '../../kube/documents.ts'
import { getIn, isObject, type JsonObject, textAt } from '../../kube/json.ts'
import type { SourceDocument } from '../../kube/source-document.ts'
import { type Diagnostic, isError } from '../../text/diagnostic.ts'

export interface InputFile {
  /** With its folders, if it came in one. */
  name: string
  text: string
  /** Why there is no text. */
  error?: Diagnostic
  /** Whether it only came along in a folder or a zip, and so may have nothing to do with the rest. */
  inFolder?: boolean
}

export type FileProblem = Diagnostic & { file: string }

/** Something found in a file, with a label that tells it from others of its sort. */
export interface Found {
  file: string
  label: string
  text: string
}

export type FoundDraft = Found & { draft: Draft; inList?: boolean }
export type FoundObject = Found & { target: Target; name: string; status?: JsonObject }

export interface Sorted {
  drafts: FoundDraft[]
  objects: FoundObject[]
  crds: (Found & { targets: Target[] })[]
  /** `reports` counts the items that have a status. */
  statusItems: (Found & { reports: number })[]
  works: Found[]
  cases: { file: string; testCase: TestCase }[]
  problems: FileProblem[]
}

export const joinDocuments = (texts: string[]): string =>
  texts
    .filter((text) => text.trim())
    .map((text) => (text.endsWith('\n') ? text : `${text}\n`))
    .join('---\n')

function describe(file: string, document: SourceDocument, object: JsonObject): Found {
  const name = getIn(object, ['metadata', 'name'])
  const label = `${object.kind}${name ? ` ${name}` : ''} (${file}, line ${document.range.start.line})`
  return { file, label, text: document.text }
}

const withReports = (found: Found): Sorted['statusItems'][number] => ({
  ...found,
  reports: readStatusItems(found.text).items?.filter(({ status }) => status).length ?? 0,
})

/** Adds one document to `sorted` and returns its problems. Status items go to `items`: they belong together. */
function sortDocument(file: string, document: SourceDocument, sorted: Sorted, items: string[]): Diagnostic[] {
  const { value } = document
  if (isTestCase(value)) {
    const { testCase, diagnostics } = readFiledCase(document, file)
    if (testCase) sorted.cases.push({ file, testCase })
    return diagnostics
  }
  if (!isObject(value) || typeof value.kind !== 'string') {
    if (holdsStatusItems(value)) {
      items.push(document.text)
      return []
    }
    const message =
      'This document has no `kind`, and is neither a status item (with a `clusterName`) nor a test case (with an `operation`).'
    return [{ id: 'unknown-document', severity: 'error', message, range: document.range }]
  }
  const found = describe(file, document, value)
  if (isCustomization(value)) {
    const { customization, diagnostics } = readCustomization(document)
    if (customization) sorted.drafts.push({ ...found, draft: toDraft(customization) })
    return diagnostics
  }
  if (holdsStatusItems(value)) sorted.statusItems.push(withReports(found))
  else if (isWork(value)) sorted.works.push(found)
  else if (isCrd(value)) sorted.crds.push({ ...found, targets: definedTargets(found.text) })
  else {
    const status = isObject(value.status) ? value.status : undefined
    sorted.objects.push({
      ...found,
      target: targetOf(value),
      name: textAt(value, 'metadata', 'name'),
      status,
    })
  }
  return []
}

function sortFile({ name: file, text, error }: InputFile, sorted: Sorted): Diagnostic[] {
  if (error) return [error]
  if (isEditFile(text)) {
    const { draft, diagnostics } = readEditFile(text)
    if (draft) sorted.drafts.push({ file, label: `${draft.name} (${file})`, text: '', draft })
    return diagnostics
  }
  if (/^\s*(?:local\s+)?function\s+\w+\s*\(/m.test(text) && !/\bkind["']?\s*:/.test(text)) {
    const message = 'This is a bare Lua script. Paste it into the pane of its operation instead.'
    return [{ id: 'bare-script', severity: 'error', message }]
  }
  const { documents, diagnostics } = readDocuments(text, { unwrapLists: true })
  const items: string[] = []
  const problems = documents.flatMap((document) => sortDocument(file, document, sorted, items))
  const inList =
    documents[0] !== readDocuments(text).documents[0] ||
    documents.at(-1) !== readDocuments(text).documents.at(-1)
  for (const found of sorted.drafts) found.inList = inList
  if (items.length > 0)
    sorted.statusItems.push(withReports({ file, label: file, text: joinDocuments(items) }))
  return [...diagnostics, ...problems]
}

const nothing = (): Sorted => ({
  drafts: [],
  objects: [],
  crds: [],
  statusItems: [],
  works: [],
  cases: [],
  problems: [],
})

/** Tells what each document in `files` is. A folder's broken files are passed over, unless they are customizations. */
export function sortFiles(files: readonly InputFile[]): Sorted {
  const all = files.map((file) => {
    const sorted = nothing()
    const problems = sortFile(file, sorted).map((problem) => ({ ...problem, file: file.name }))
    const error = problems.find(isError)
    if (!error || !file.inFolder || file.text.includes(customizationType.kind)) return { ...sorted, problems }
    const skipped: FileProblem = {
      ...error,
      severity: 'warning',
      message: `${error.message} The file was passed over.`,
    }
    return { ...nothing(), problems: [skipped] }
  })
  const joined = Object.keys(nothing()).map((sort) => [
    sort,
    all.flatMap((each): unknown[] => each[sort as keyof Sorted]),
  ])
  return Object.fromEntries(joined)
}
