import { dequal } from 'dequal/lite'
import { counted } from '../../text/words.ts'
import type { Entry } from '../../views/folder/entries.ts'
import type { KarmadaWorkspace } from '../../workspace/workspace.ts'
import { dismiss, notify, updateWithUndo } from '../store/notices.ts'
import { markKept, openCopy } from '../store/opening.ts'
import { getOpen, getWorkspace, updateWorkspace, useWorkspaces } from '../store/workspaces.ts'
import { askFolder, reread } from './reading.ts'
import { currentEditing, type Editing, useFolder } from './state.ts'

export const isSameEntry = (a: Entry, b: Entry): boolean => a.path === b.path && a.name === b.name

/** What Save writes. Samples and the fleet live in the browser alone. */
const contentOf = ({ draft: { name, target, scripts }, cases }: KarmadaWorkspace): unknown => [
  name,
  target,
  scripts,
  cases.map(({ source: _, ...testCase }) => testCase),
]

/** The entry's own bytes on disk, whatever else its files hold. */
const sourcesOf = ({ draft, cases }: KarmadaWorkspace): unknown => [
  draft.source,
  cases.map(({ source }) => source),
]

export const isUnsaved = ({ workspace, saved }: Editing): boolean =>
  !dequal(contentOf(workspace), contentOf(saved))

function update(id: string, change: Partial<Editing>): void {
  useFolder.setState(({ editing }) => ({
    editing: editing.map((each) => (each.id === id ? { ...each, ...change } : each)),
  }))
}

useWorkspaces.subscribe(() => {
  const { id } = currentEditing() ?? {}
  // Also for no entry, so that whoever watches this store sees that one was left.
  update(id ?? '', { workspace: getWorkspace('karmada') })
})

let queue = Promise.resolve()

/** Reading and saving take turns, so that a save is never taken for somebody else's change. */
export function inTurn(work: () => Promise<void>): Promise<void> {
  queue = queue
    .then(work)
    .catch((error: Error) => notify({ topic: 'file', severity: 'error', message: error.message }))
  return queue
}

const onDisk = (entry: Entry): Promise<KarmadaWorkspace | undefined> =>
  askFolder('workspaceOf', { files: useFolder.getState().files, entry })

function takeFromDisk(id: string, disk: KarmadaWorkspace): void {
  updateWorkspace('karmada', { draft: disk.draft, cases: disk.cases })
  update(id, { saved: disk, base: disk })
  markKept(id)
}

function askAboutConflict({ id, entry }: Editing, disk: KarmadaWorkspace): void {
  const load = (): void => {
    dismiss('file')
    update(id, { saved: disk, base: disk })
    updateWithUndo('karmada', { draft: disk.draft, cases: disk.cases }, 'This is the version on disk.')
  }
  const overwrite = (): void => {
    update(id, { base: disk })
    void save()
  }
  notify({
    topic: 'file',
    severity: 'warning',
    message: `${entry.path} or its test cases changed on disk, and you have edits that are not saved.`,
    actions: [
      { label: 'Load from disk', run: load },
      { label: 'Overwrite with my edits', run: overwrite },
    ],
    holds: () => currentEditing()?.id === id,
  })
}

/** Shows what changed on disk, unless that would replace an edit. Returns whether saving is safe. */
export async function followDisk(): Promise<boolean> {
  const { entry, id } = currentEditing() ?? {}
  const disk = entry && (await onDisk(entry))
  const editing = currentEditing()
  if (!editing || editing.id !== id) return false
  if (!disk)
    throw new Error(
      `${editing.entry.path} no longer holds a readable customization named ${editing.entry.name}. What is on screen is kept.`,
    )
  const { base, workspace } = editing
  for (const part of ['installed', 'crd'] as const) {
    if (workspace[part] === base[part] && disk[part] !== base[part])
      updateWorkspace('karmada', { [part]: disk[part] })
  }
  if (dequal(sourcesOf(disk), sourcesOf(base))) update(editing.id, { base: disk })
  else if (isUnsaved(editing)) {
    askAboutConflict(editing, disk)
    return false
  } else takeFromDisk(editing.id, disk)
  if (!isUnsaved(editing)) markKept(editing.id)
  dismiss('file')
  return true
}

/** Makes the workspace on screen stand for an entry. `base` is what its edits started from. */
export function attach(entry: Entry, saved: KarmadaWorkspace, base: KarmadaWorkspace): void {
  const attached = {
    entry,
    id: getOpen('karmada')?.id ?? '',
    workspace: getWorkspace('karmada'),
    saved,
    base,
  }
  useFolder.setState(({ editing }) => ({
    editing: [...editing.filter((each) => !isSameEntry(each.entry, entry)), attached],
  }))
}

/** Edits that were left unsaved come back with their entry. */
export async function openEntry(entry: Entry): Promise<void> {
  const earlier = useFolder.getState().editing.find((each) => isSameEntry(each.entry, entry))
  const disk = earlier?.base ?? (await onDisk(entry))
  if (!disk) return
  openCopy(earlier?.workspace ?? disk)
  attach(entry, earlier?.saved ?? disk, disk)
  if (earlier) await followDisk()
}

export const save = (): Promise<void> =>
  inTurn(async () => {
    const { folder } = useFolder.getState()
    if (!folder || !currentEditing()) return
    await reread(folder)
    const editing = (await followDisk()) ? currentEditing() : undefined
    if (!editing) return
    const { id, entry, workspace } = editing
    const { files, versions, unreadable } = useFolder.getState()
    const result = await askFolder('changedFiles', { files, entry, workspace })
    if ('error' in result) throw new Error(`Nothing was saved. ${result.error}`)
    const changed = Object.entries(result.changed)
    const unread = changed.find(([path]) => path in versions && !(path in files))?.[0]
    if (unread)
      throw new Error(`Nothing was saved, because ${unread} was not read. ${unreadable[unread] ?? ''}`)
    for (const [path, text] of changed) {
      await folder.write({ path, version: versions[path] ?? '' }, text).catch((error: Error) => {
        throw new Error(`${path} was not saved. ${error.message}`)
      })
    }

    await reread(folder)
    const renamed = { ...entry, name: workspace.draft.name }
    update(id, { entry: renamed, saved: workspace, base: (await onDisk(renamed)) ?? workspace })
    const after = currentEditing()
    if (after?.id === id && !isUnsaved(after)) takeFromDisk(id, after.base)
    const message =
      changed.length > 0
        ? `Saved ${counted(changed.length, 'file')}: ${changed.map(([path]) => path).join(', ')}.`
        : 'Nothing to save: the files already say this.'
    const shown = getWorkspace('karmada')
    notify({ topic: 'file', severity: 'info', message, holds: () => getWorkspace('karmada') === shown })
  })
