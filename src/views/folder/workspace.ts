import { caseFileOf } from '../../karmada/cases/layout.ts'
import { joinCases, writeCase } from '../../karmada/cases/write.ts'
import { writeCustomization } from '../../karmada/customization/export.ts'
import { readCustomizations } from '../../karmada/customization/read.ts'
import { readDocuments } from '../../kube/documents.ts'
import { isError } from '../../text/diagnostic.ts'
import { blankWorkspaces, type KarmadaWorkspace } from '../../workspace/workspace.ts'
import { importFiles } from '../import/import-files.ts'
import { caseFilesOf, crdOf, draftsIn, type Entry, type Files } from './entries.ts'
import { casesFolderOf } from './paths.ts'

interface EntryIn {
  files: Files
  entry: Entry
}

const NONE_INSTALLED = 'apiVersion: v1\nkind: List\nitems: []\n'

/** An entry with its cases and CRD, and the folder's other customizations as installed. Absent if it is gone. */
export function workspaceOf({ files, entry }: EntryIn): KarmadaWorkspace | undefined {
  const all = draftsIn(files)
  const own = all.find(({ path, name }) => path === entry.path && name === entry.name)
  if (!own) return undefined
  const { path: _, ...draft } = own
  const cases = [...caseFilesOf(files, entry).values()].flat().flatMap(({ testCase }) => testCase ?? [])
  // Import chooses the operation to show and the samples.
  const texts = [draft.source ?? '', ...cases.map(({ source }) => source?.text ?? '')]
  const { workspace } = importFiles(
    texts.map((text) => ({ name: entry.path, text })),
    blankWorkspaces.karmada,
  )
  return {
    ...(workspace?.view === 'karmada' ? workspace : blankWorkspaces.karmada),
    draft,
    cases,
    crd: crdOf(files, draft.target),
    installed:
      joinCases(all.flatMap((other) => (other === own ? [] : (other.source ?? [])))) || NONE_INSTALLED,
  }
}

/** The files whose text saving would change. What else they hold stays as it is in `files`. An empty text removes one. */
export function changedFiles({
  files,
  entry,
  workspace,
}: EntryIn & { workspace: KarmadaWorkspace }): { changed: Files } | { error: string } {
  const text = files[entry.path] ?? ''
  const index = readCustomizations(text).customizations.findIndex(({ name }) => name === entry.name)
  if (index < 0)
    return { error: `${entry.path} no longer holds a readable customization named ${entry.name}.` }
  const written: Files = { [entry.path]: writeCustomization(text, index, workspace.draft) }

  const earlier = caseFilesOf(files, entry)
  const folder = casesFolderOf(entry.path)
  // A case that was imported from elsewhere is a new one here.
  const cases = workspace.cases.map((each) =>
    each.source?.file.startsWith(folder) ? each : { ...each, source: undefined },
  )
  const paths = cases
    .map((each) => caseFileOf(each, cases))
    .map((file) => (file.startsWith(folder) ? file : folder + file))
  for (const path of new Set([...earlier.keys(), ...paths])) {
    const documents = earlier.get(path) ?? []
    const waiting = cases.filter((_, i) => paths[i] === path).map(writeCase)
    if (documents.length === 0 && waiting.length === 0) continue
    if (readDocuments(files[path] ?? '').diagnostics.some(isError))
      return { error: `${path} cannot be read, so no case can be added to it.` }
    const kept = documents.flatMap(({ text, testCase }) => (testCase ? waiting.splice(0, 1) : text))
    written[path] = joinCases([...(documents.length === 0 && files[path] ? [files[path]] : kept), ...waiting])
  }
  return {
    changed: Object.fromEntries(Object.entries(written).filter(([path, next]) => next !== files[path])),
  }
}
