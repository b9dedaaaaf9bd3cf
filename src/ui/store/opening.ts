import { isEdited } from '../../workspace/changes.ts'
import { isLink } from '../../workspace/link.ts'
import { blankWorkspaces, titleOf, type View, views, type Workspace } from '../../workspace/workspace.ts'
import { fetchAddress, fetchFirstExample } from './addresses.ts'
import { downloadSaved, saveNow, setAddress } from './autosave.ts'
import { changeWithUndo, dismiss, type Notice, notify } from './notices.ts'
import { deleteSaved, lineageOf, listSaved, type Saved, unwrittenRevisions } from './storage.ts'
import { readTab } from './tab-memory.ts'
import {
  allOpen,
  getOpen,
  getView,
  type OpenWorkspace,
  showWorkspace,
  type Tie,
  updateOpen,
  useWorkspaces,
} from './workspaces.ts'

export type Readable = Extract<Saved, { workspace: Workspace }>

let latestRequest = 0

/** Opening may wait for storage or the network. The result says whether the user still wants it. */
function request(): () => boolean {
  const mine = ++latestRequest
  return () => mine === latestRequest
}

/** The one rule for replacing a workspace: what was open is listed under Saved first, even if storage fails. */
function open(opened: Omit<OpenWorkspace, 'id'>, fragment?: string): string {
  request()
  void saveNow()
  dismiss('change')
  dismiss('opened')
  setAddress(fragment)
  const id = showWorkspace(opened)
  void saveNow()
  return id
}

/** Opens something that the user made or brought, which is saved at once. */
export const openOwn = (workspace: Workspace): string => open({ workspace })

export const openSaved = ({ workspace, key, tie }: Readable): string =>
  open({ workspace, kept: workspace, key, tie })

/** Opens a customization of a folder. Only edits are saved in the browser. Returns the opening's id. */
export const openCopy = (tie: Tie): string => open({ workspace: tie.base, kept: tie.base, tie })

/** Drops the browser's copy of an opening whose edits are kept elsewhere by now. */
export function markKept(id: string): void {
  const { workspace, key } = allOpen().find((each) => each.id === id) ?? {}
  if (workspace) updateOpen(workspace.view, { kept: workspace, key: undefined })
  if (key) void deleteSaved(key)
}

export function openWithUndo(workspace: Workspace, message: string): void {
  const { view } = workspace
  changeWithUndo(message, () => {
    void saveNow()
    const before = useWorkspaces.getState()
    const { hash } = location
    const id = openOwn(workspace)
    const undo = (): void => {
      markKept(id)
      useWorkspaces.setState(({ open }) => {
        const { [view]: _, ...others } = open
        return {
          view: before.view,
          open: before.open[view] ? { ...others, [view]: before.open[view] } : others,
        }
      })
      if (hash) setAddress(hash)
      void saveNow()
    }
    const holds = (): boolean => {
      const now = getOpen(getView())
      return now?.id === id && !isEdited(workspace, now.workspace)
    }
    return { undo, holds }
  })
}

export const openBlank = (view: View): void =>
  openWithUndo(blankWorkspaces[view], 'This is a blank workspace.')

/** The revision under `key` or, if a tab has saved since, the newest of its workspace; failing that, of the view. */
async function findSaved(view: View, key = readTab().keys[view]): Promise<Readable | undefined> {
  const all = (await listSaved()).filter(
    (saved): saved is Readable => 'workspace' in saved && saved.workspace.view === view,
  )
  const related = all.filter((saved) => key && lineageOf(saved.key) === lineageOf(key))
  return related.find((saved) => saved.key === key) ?? related[0] ?? all[0]
}

const complain = (message: string): void => notify({ topic: 'opened', severity: 'error', message })

/** Shows the user's own work in a view or, if there is none, its first example. */
async function showOwn(view: View, key?: string): Promise<void> {
  const isWanted = request()
  void saveNow()
  const own = await findSaved(view, key)
  const first = own ?? (await fetchFirstExample(view))
  if (!isWanted()) return
  const found = 'workspace' in first ? first.workspace : blankWorkspaces[view]
  const { keys, selections } = readTab()
  const workspace = own?.key === keys[view] ? { ...found, ...selections?.[view] } : found
  open({ workspace, kept: workspace, key: own?.key, tie: own?.tie })
  if ('message' in first) complain(first.message)
}

/** Opens somebody else's work. Nothing is saved until it is edited, and then as a separate workspace. */
async function visit(workspace: Workspace, fragment: string, isWanted: () => boolean): Promise<void> {
  const { view } = workspace
  void saveNow()
  const saved = (await listSaved()).filter((each) => 'workspace' in each && each.workspace.view === view)
  if (!isWanted()) return
  void saveNow()
  const covered = getOpen(view)
  // Work that was deleted under Saved stays on screen, with a key that leads nowhere.
  const isKept = (key?: string): key is string =>
    key !== undefined &&
    [...saved, ...unwrittenRevisions()].some((each) => lineageOf(each.key) === lineageOf(key))
  // An example with a stray edit is saved too, but must not take the place of the work that it covered.
  const from = [covered?.visit?.from, covered?.key ?? saved[0]?.key].find(isKept)
  const id = open({ workspace, kept: workspace, visit: { from } }, fragment)
  if (!from) return
  const actions: Notice['actions'] = [{ label: 'Back to my work', run: () => showOwn(view, from) }]
  if (isKept(covered?.key) && covered.key !== from) {
    actions.push({
      label: `Back to my edits of “${titleOf(covered.workspace)}”`,
      run: () => showOwn(view, covered.key),
    })
  }
  const state = (await saveNow()) ? 'saved and untouched' : 'untouched, but kept only in this tab'
  const message = `This is ${isLink(fragment) ? 'a shared link' : 'an example'}. Your own work is ${state}.`
  const holds = (): boolean => getOpen(getView())?.id === id
  if (holds()) notify({ topic: 'opened', severity: 'info', message, actions, holds })
}

export async function switchView(view: View): Promise<void> {
  if (!getOpen(view)) return showOwn(view)
  request()
  if (view === getView()) return
  setAddress()
  dismiss('opened')
  useWorkspaces.setState({ view })
  await saveNow()
}

export async function followAddress(fragment: string): Promise<void> {
  const isWanted = request()
  const fetched = await fetchAddress(fragment)
  if (!isWanted()) return
  if (fetched && 'workspace' in fetched) return visit(fetched.workspace, fragment, isWanted)
  const view = views.find((name) => fragment === `#${name}`) ?? readTab().view ?? 'karmada'
  const visiting = getOpen(view)?.visit
  await (visiting ? showOwn(view, visiting.from) : switchView(view))
  if (!fetched) return
  // The address stays, so that a reload can try again.
  setAddress(fragment)
  complain(fetched.message)
}

/** Opens what the address names, and moves what an earlier page left in local storage. */
export async function openAtStart(): Promise<void> {
  await followAddress(location.hash)
  const unreadable = (await listSaved()).find((saved) => 'fault' in saved)
  if (!unreadable) return
  notify({
    topic: 'unreadable',
    severity: 'warning',
    message: `${unreadable.message} It could not be read, and is kept as it is under Saved.`,
    actions: [{ label: 'Download it', run: () => downloadSaved(unreadable) }],
  })
}
