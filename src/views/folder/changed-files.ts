import { caseFileOf } from '../../karmada/cases/layout.ts'
import { caseProblem, writeCase } from '../../karmada/cases/write.ts'
import { nameProblems, targetProblem } from '../../karmada/customization/admission.ts'
import { writeCustomizations } from '../../karmada/customization/export.ts'
import { readCustomizations } from '../../karmada/customization/read.ts'
import type { Draft, TestCase } from '../../karmada/model.ts'
import { readDocuments } from '../../kube/documents.ts'
import { isError } from '../../text/diagnostic.ts'
import type { KarmadaWorkspace } from '../../workspace/workspace.ts'
import { caseFileFrom } from './case-file.ts'
import { type CaseDocument, caseFilesOf, type EntryIn, type Files } from './entries.ts'
import { casesFolderOf } from './paths.ts'
import { workspaceOf } from './workspace.ts'

/** Saving would harm a file, or write what cannot be read back. */
class Refusal extends Error {}

function customizationFile({ files, entry }: EntryIn, draft: Draft): string {
  const text = files[entry.path] ?? ''
  const all = readCustomizations(text).customizations
  const own = all.find(({ name }) => name === entry.name)
  if (!own) throw new Refusal(`${entry.path} no longer holds a readable customization named ${entry.name}.`)
  const isRenamed = draft.name !== own.name
  const [problem] = [
    ...(isRenamed ? nameProblems(draft.name) : []),
    ...(['apiVersion', 'kind'] as const)
      .filter((field) => draft.target[field] !== own.target[field])
      .flatMap((field) => targetProblem(draft.target, field) ?? []),
  ]
  if (problem) throw new Refusal(problem.message)
  if (isRenamed && all.some(({ name }) => name === draft.name))
    throw new Refusal(`${entry.path} already holds a customization named ${draft.name}.`)
  const written = writeCustomizations(
    text,
    all.map((each) => (each === own ? draft : undefined)),
  )
  if ('refusal' in written) throw new Refusal(`${entry.path}: ${written.refusal}`)
  return written.text
}

function written(testCase: TestCase): string {
  const text = writeCase(testCase)
  const problem = text === testCase.source?.text ? undefined : caseProblem(testCase)
  if (problem) throw new Refusal(problem)
  return text
}

/** Each case stays in its place, and new ones go last. */
function caseFile(text: string, documents: CaseDocument[], cases: TestCase[]): string {
  const waiting = new Set(cases)
  const kept = documents.map((document) => {
    if (!document.testCase) return document.text
    const own = [...waiting].find(({ source }) => source?.text === document.text)
    return own && waiting.delete(own) ? written(own) : undefined
  })
  return caseFileFrom(
    text,
    documents.map((document, index) => ({ before: document.text, after: kept[index] })),
    [...waiting].map(written),
  )
}

function caseFiles({ files, entry }: EntryIn, all: TestCase[]): Files {
  const earlier = caseFilesOf(files, entry)
  const folder = casesFolderOf(entry.path)
  // A case that was imported from elsewhere is a new one here.
  const cases = all.map((each) =>
    each.source?.file.startsWith(folder) ? each : { ...each, source: undefined },
  )
  const paths = cases
    .map((each) => caseFileOf(each, cases))
    .map((file) => (file.startsWith(folder) ? file : folder + file))
  const texts: Files = {}
  for (const path of new Set([...earlier.keys(), ...paths])) {
    const [text, documents] = [files[path] ?? '', earlier.get(path) ?? []]
    const own = cases.filter((_, i) => paths[i] === path)
    if (own.length === 0 && !documents.some(({ testCase }) => testCase)) continue
    if (readDocuments(text).diagnostics.some(isError))
      throw new Refusal(`${path} cannot be read, so no case can be added to it.`)
    const next = caseFile(text, documents, own)
    if (next !== text) texts[path] = next
  }
  return texts
}

/**
 * The files whose text saving would change, and the entry as they would then give it. What else they hold stays
 * as it is in `files`. An empty text removes a file.
 */
export function changedFiles({
  workspace,
  ...request
}: EntryIn & { workspace: KarmadaWorkspace }):
  | { changed: Files; saved: KarmadaWorkspace }
  | { error: string } {
  const { files, entry } = request
  try {
    const text = customizationFile(request, workspace.draft)
    const changed = {
      ...(text !== files[entry.path] && { [entry.path]: text }),
      ...caseFiles(request, workspace.cases),
    }
    const saved = workspaceOf({
      files: { ...files, ...changed },
      entry: { ...entry, name: workspace.draft.name },
    })
    return saved ? { changed, saved } : { error: `${entry.path} could not be read again after the edit.` }
  } catch (error) {
    if (error instanceof Refusal) return { error: error.message }
    throw error
  }
}
