import { groupBy } from '../../text/collections.ts'
import { isError } from '../../text/diagnostic.ts'
import { listed } from '../../text/words.ts'
import { blankWorkspaces, type View, type Workspace } from '../../workspace/workspace.ts'
import { descriptorOf } from '../descriptors/index.ts'
import { type Choice, Chooser, type Picks } from './chooser.ts'
import { type FileProblem, type InputFile, type Sorted, sortFiles } from './sort.ts'

export interface Imported {
  /** Absent if a file has an error: nothing is imported then. */
  workspace?: Workspace
  /** Whether it has a new subject, and so is a workspace of its own rather than a change to the current one. */
  separate: boolean
  placed: string[]
  choices: Choice[]
  problems: FileProblem[]
}

function viewFor(
  { drafts, objects, crds, cases, statusItems, works, policies }: Sorted,
  current: View,
): View {
  if (drafts.length + cases.length + works.length + policies.length > 0) return 'karmada'
  const isPlacement = objects.some(
    ({ target }) => target.kind === 'Placement' && target.apiVersion.includes('open-cluster-management.io'),
  )
  if (crds.length > 0) return current === 'placement' ? 'crd' : current
  if (isPlacement) return 'placement'
  return statusItems.length > 0 ? 'karmada' : current
}

const textsIn = (value: unknown): string[] =>
  typeof value === 'string' ? [value] : Object.values(value ?? {}).flatMap(textsIn)

const documentsIn = (text: string): string[] => text.split(/^---\n/m).map((each) => each.trim())

/** Judged by the outcome, so that no view can drop a document without a word. One warning for each file. */
function leftOut(
  { objects, crds, statusItems, works, policies }: Sorted,
  workspace: Workspace,
  choices: Choice[],
): FileProblem[] {
  const kept = new Set(textsIn(workspace).flatMap(documentsIn))
  const offered = new Set(choices.flatMap(({ options }) => options))
  const dropped = [...objects, ...crds, ...statusItems, ...works, ...policies].filter(
    ({ label, text }) => !offered.has(label) && !documentsIn(text).every((each) => kept.has(each)),
  )
  return groupBy(dropped, ({ file }) => file).map((found) => ({
    id: 'unknown-document',
    severity: 'warning',
    message: `Not imported, because this workspace has no place for it: ${listed(
      found.map(({ label }) => label),
      3,
    )}.`,
    file: found[0].file,
  }))
}

/** Puts each document in `files` where it belongs, in `current` or, if it is for another view, in a new workspace. */
export function importFiles(files: readonly InputFile[], current: Workspace, picks: Picks = {}): Imported {
  const sorted = sortFiles(files)
  const { problems, ...found } = sorted
  if (!problems.some(isError) && Object.values(found).every((sort) => sort.length === 0)) {
    const message = 'There is nothing to import: no YAML or JSON document was found.'
    problems.push({ id: 'no-document', severity: 'error', message, file: files[0]?.name ?? 'Files' })
  }
  if (problems.some(isError)) return { separate: false, placed: [], choices: [], problems }

  const view = viewFor(sorted, current.view)
  const chooser = new Chooser(picks)
  const into = view === current.view ? current : blankWorkspaces[view]
  const descriptor = descriptorOf(into)
  const workspace = descriptor.place(sorted, into, chooser)
  const { placed, choices } = chooser
  return {
    workspace,
    separate: into !== current || descriptor.isSubjectIn(sorted),
    placed,
    choices,
    problems: [...problems, ...leftOut(sorted, workspace, choices)],
  }
}
