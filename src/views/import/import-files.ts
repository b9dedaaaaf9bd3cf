import { isError } from '../../text/diagnostic.ts'
import { blankWorkspaces, type CrdWorkspace, type View, type Workspace } from '../../workspace/workspace.ts'
import { type Choice, Chooser, fileNamed, type Picks, prefer } from './chooser.ts'
import { intoKarmada } from './into-karmada.ts'
import { type FileProblem, type InputFile, joinDocuments, type Sorted, sortFiles } from './sort.ts'

export interface Imported {
  /** Absent if a file has an error: nothing is imported then. */
  workspace?: Workspace
  /** Whether it has a new subject, and so is a workspace of its own rather than a change to the current one. */
  separate: boolean
  placed: string[]
  choices: Choice[]
  problems: FileProblem[]
}

function viewFor({ drafts, objects, crds, cases, statusItems }: Sorted, current: View): View {
  if (drafts.length > 0 || cases.length > 0) return 'karmada'
  const isPlacement = objects.some(
    ({ target }) => target.kind === 'Placement' && target.apiVersion.includes('open-cluster-management.io'),
  )
  if (crds.length > 0) return current === 'placement' ? 'crd' : current
  if (isPlacement) return 'placement'
  return statusItems.length > 0 ? 'karmada' : current
}

function intoCrd(sorted: Sorted, current: CrdWorkspace, chooser: Chooser): CrdWorkspace {
  const kinds = new Set(sorted.objects.map(({ target }) => target.kind))
  const crds = prefer(sorted.crds, ({ targets }) => targets.some(({ kind }) => kinds.has(kind)))
  const crd = chooser.pick('CRD', crds)
  const objects = prefer(sorted.objects, ({ target }) => crd?.targets[0]?.kind === target.kind)
  const isOld = fileNamed(/\bold\b/i)
  const object = chooser.pick(
    'object',
    objects.filter((found) => !isOld(found)),
  )
  const old = chooser.pick('old object', objects.filter(isOld))
  const kept = crd && !current.object.includes(crd.targets[0]?.kind ?? '') ? blankWorkspaces.crd : current
  return {
    view: 'crd',
    crd: crd?.text ?? kept.crd,
    object: object?.text ?? kept.object,
    old: old?.text ?? kept.old,
  }
}

function place(sorted: Sorted, into: Workspace, chooser: Chooser): Pick<Imported, 'workspace' | 'separate'> {
  if (into.view === 'karmada') {
    return { workspace: intoKarmada(sorted, into, chooser), separate: sorted.drafts.length > 0 }
  }
  if (into.view === 'crd')
    return { workspace: intoCrd(sorted, into, chooser), separate: sorted.crds.length > 0 }
  const separate = sorted.objects.some(({ target }) => target.kind === 'Placement')
  const kept = separate ? blankWorkspaces.placement : into
  const resources = joinDocuments([kept.resources, ...sorted.objects.map(({ text }) => text)])
  chooser.placed.push('the resources')
  return { workspace: { ...kept, resources }, separate }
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
  const { workspace, separate } = place(
    sorted,
    view === current.view ? current : blankWorkspaces[view],
    chooser,
  )
  const { placed, choices } = chooser
  return { workspace, separate: separate || view !== current.view, placed, choices, problems }
}
