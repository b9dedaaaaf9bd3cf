import { dequal } from 'dequal/lite'
import { counted, listed } from '../../text/words.ts'
import { merge, type Side } from '../../views/folder/merge.ts'
import { casesFolderOf } from '../../views/folder/paths.ts'
import { isEdited } from '../../workspace/changes.ts'
import type { KarmadaWorkspace } from '../../workspace/workspace.ts'
import { saveNow } from '../store/autosave.ts'
import { dismiss, type Notice, notify, updateWithUndo } from '../store/notices.ts'
import { markKept } from '../store/opening.ts'
import { addRevision } from '../store/storage.ts'
import { getWorkspace, updateOpen, useWorkspaces } from '../store/workspaces.ts'
import type { Folder } from './folders.ts'
import { askFolder, distrust, inTurn, reread } from './reading.ts'
import { currentEditing, type Editing, useFolder } from './state.ts'

/** Another writer may get in first, but not without end. */
const MAX_SAVE_ATTEMPTS = 3

const whileShown = (id: string) => (): boolean => currentEditing()?.id === id

/** Compares as storage would, where an undefined field is an absent one. */
const isAlike = (a: KarmadaWorkspace, b: KarmadaWorkspace): boolean =>
  !isEdited(JSON.parse(JSON.stringify(a)), JSON.parse(JSON.stringify(b)))

/** The one place where a base moves. The workspace moves with it, and both are stored in one write. */
function adopt(
  { id, tie, workspace: before }: Editing,
  { workspace, base }: Record<'workspace' | 'base', KarmadaWorkspace>,
): void {
  if (!isAlike(base, tie.base) || !isAlike(workspace, before))
    updateOpen('karmada', { workspace, tie: { ...tie, base }, kept: undefined })
  // The browser need not keep what the files hold. Samples and the fleet are in no file.
  if (isAlike(base, workspace)) markKept(id)
  void saveNow()
}

function tellOfUnreadCases({ id, tie }: Editing): void {
  const unread = Object.entries(useFolder.getState().unreadable)
    .filter(([path]) => path.startsWith(casesFolderOf(tie.path)))
    .map(([path, reason]) => `${path}: ${reason}`)
  const message = `Some test cases could not be read, and are not run. ${unread.join(' ')}`
  if (unread.length > 0) notify({ topic: 'disk', severity: 'warning', message, holds: whileShown(id) })
  else dismiss('disk')
}

/**
 * Merges what changed on disk into the workspace on screen, and resolves to the result. If the two overlap,
 * nothing changes until the user has chosen. `asks` puts that question at once, rather than in a notice.
 */
export async function followDisk(asks?: { thenSave: boolean }): Promise<Editing | undefined> {
  const { id, tie } = currentEditing() ?? {}
  if (!id || !tie) return undefined
  const { path, base } = tie
  const { files, unreadable } = useFolder.getState()
  const disk = await askFolder('successorOf', { files, path, base })
  // The user may have typed meanwhile, so the merge takes the workspace as it is now.
  const editing = currentEditing()
  if (editing?.id !== id) return undefined
  const holds = whileShown(id)
  if (!disk) {
    const message = `${path} no longer holds a readable customization named ${base.draft.name}, so nothing can be saved to it. What is on screen stays. ${unreadable[path] ?? ''}`
    notify({ topic: 'disk', severity: 'error', message, holds })
    useFolder.setState({ question: undefined })
    return undefined
  }
  const merged = merge({ base, mine: editing.workspace, disk })
  const earlier = useFolder.getState().question
  if (merged.overlaps.length === 0) {
    useFolder.setState({ question: undefined })
    adopt(editing, merged)
    tellOfUnreadCases(editing)
    return currentEditing()
  }
  const asked = asks ?? (earlier?.id === id ? earlier : undefined)
  if (asked && !(asked === earlier && dequal(earlier.disk, disk)))
    useFolder.setState({ question: { id, disk, thenSave: asked.thenSave } })
  const message = `${listed(merged.overlaps.map(({ title }) => title))} changed on disk where you have edits that are not saved.`
  const actions = [{ label: 'Compare and choose', run: () => inTurn(() => followDisk({ thenSave: false })) }]
  notify({ topic: 'disk', severity: 'warning', message, actions, holds })
  return undefined
}

/** Settles the overlaps that were asked about. A version that loses anywhere is kept whole under Saved. */
export function answer(choices: readonly Side[]): Promise<void> {
  const { question } = useFolder.getState()
  useFolder.setState({ question: undefined })
  const settled = inTurn(async () => {
    const editing = currentEditing()
    if (!question || editing?.id !== question.id) return
    const { workspace: mine, tie } = editing
    const { disk } = question
    const file = `${tie.folder.name}/${tie.path}`
    if (choices.includes('disk')) addRevision({ ...mine, note: `Your edits of ${file}, before the merge` })
    if (choices.includes('mine'))
      addRevision({
        ...mine,
        draft: disk.draft,
        cases: disk.cases,
        note: `${file} on disk, before the merge`,
      })
    adopt(editing, merge({ base: tie.base, mine, disk }, choices))
    const message = 'Merged. What you did not choose is kept under Saved.'
    notify({ topic: 'opened', severity: 'info', message, holds: whileShown(editing.id) })
    await followDisk()
  })
  return question?.thenSave ? save() : settled
}

/** Resolves to the paths that were written, or to nothing if the user has to be asked first. */
async function mergeAndWrite(folder: Folder, id: string): Promise<string[] | undefined> {
  for (let attempt = 0; attempt < MAX_SAVE_ATTEMPTS; attempt++) {
    await reread(folder)
    if (currentEditing()?.id !== id) throw new Error('Another workspace was opened first.')
    const editing = await followDisk({ thenSave: true })
    if (!editing) return undefined
    const { workspace, tie } = editing
    const { files, unreadable } = useFolder.getState()
    const entry = { path: tie.path, name: tie.base.draft.name }
    const result = await askFolder('changedFiles', { files, entry, workspace })
    if ('error' in result) throw new Error(result.error)
    const paths = Object.keys(result.changed)
    const unread = paths.find((path) => path in unreadable && !(path in files))
    if (unread) throw new Error(`${unread} was not read. ${unreadable[unread]}`)

    const writes = paths.map((path) => ({
      path,
      text: result.changed[path] || null,
      earlier: files[path] ?? null,
    }))
    distrust(folder, paths)
    if (writes.length > 0 && !(await folder.write(writes))) continue
    const now = useWorkspaces.getState().open.karmada
    if (now?.id === id) {
      // What was typed during the write stays an edit.
      const written = { ...tie.base, draft: workspace.draft, cases: workspace.cases }
      adopt({ ...now, tie }, merge({ base: written, mine: now.workspace, disk: result.saved }))
    }
    return paths
  }
  throw new Error('The files keep changing on disk. Try again.')
}

function savedNotice(paths: string[]): Notice {
  const shown = getWorkspace('karmada')
  const message =
    paths.length > 0
      ? `Saved ${counted(paths.length, 'file')}: ${paths.join(', ')}.`
      : 'Nothing to save: the files already say this.'
  return { topic: 'file', severity: 'info', message, holds: () => getWorkspace('karmada') === shown }
}

export function save(): Promise<void> {
  const id = currentEditing()?.id
  return inTurn(async () => {
    const { folder } = useFolder.getState()
    if (!folder || !id) return
    try {
      const paths = await mergeAndWrite(folder, id)
      if (paths) notify(savedNotice(paths))
      else dismiss('file')
    } catch (error) {
      // This stays until the next save, whatever happens on disk.
      notify({ topic: 'file', severity: 'error', message: `Nothing was saved. ${(error as Error).message}` })
    }
  })
}

export function discardEdits(): void {
  const { draft, cases } = currentEditing()?.tie.base ?? {}
  if (!draft || !cases) return
  updateWithUndo('karmada', { draft, cases }, 'Your edits were discarded.')
  void inTurn(() => followDisk())
}
