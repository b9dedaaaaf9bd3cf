import { isCrd } from '../../crd/definition.ts'
import { definedTargets } from '../../crd/target-schema.ts'
import { isTestCase, readFiledCase } from '../../karmada/cases/read.ts'
import { isEditFile, readEditFile } from '../../karmada/customization/edit-file.ts'
import { isCustomization, readCustomization, toDraft } from '../../karmada/customization/read.ts'
import { holdsStatusItems } from '../../karmada/inputs/status-items.ts'
import type { Draft, Target, TestCase } from '../../karmada/model.ts'
import { targetOf } from '../../karmada/target.ts'
import { readDocuments } from '../../kube/documents.ts'
import { getIn, isObject, type JsonObject } from '../../kube/json.ts'
import type { SourceDocument } from '../../kube/source-document.ts'
import type { Diagnostic } from '../../text/diagnostic.ts'

export interface InputFile {
  /** With its folders, if it came in one. */
  name: string
  text: string
}

export type FileProblem = Diagnostic & { file: string }

/** Something found in a file, with a label that tells it from others of its sort. */
export interface Found {
  file: string
  label: string
  text: string
}

export type FoundDraft = Found & { draft: Draft }
export type FoundObject = Found & { target: Target; hasStatus: boolean }

export interface Sorted {
  drafts: FoundDraft[]
  objects: FoundObject[]
  crds: (Found & { targets: Target[] })[]
  statusItems: Found[]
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
  if (holdsStatusItems(value)) sorted.statusItems.push(found)
  else if (isCrd(value)) sorted.crds.push({ ...found, targets: definedTargets(found.text) })
  else sorted.objects.push({ ...found, target: targetOf(value), hasStatus: isObject(value.status) })
  return []
}

function sortFile({ name: file, text }: InputFile, sorted: Sorted): Diagnostic[] {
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
  if (items.length > 0) sorted.statusItems.push({ file, label: file, text: joinDocuments(items) })
  return [...diagnostics, ...problems]
}

/** Tells what each document in `files` is. */
export function sortFiles(files: readonly InputFile[]): Sorted {
  const sorted: Sorted = { drafts: [], objects: [], crds: [], statusItems: [], cases: [], problems: [] }
  for (const file of files) {
    for (const problem of sortFile(file, sorted)) sorted.problems.push({ ...problem, file: file.name })
  }
  return sorted
}
