import { examples } from '../../examples/catalog.ts'
import { call } from '../../worker/call.ts'
import { isLink, unpackLink } from '../../workspace/link.ts'
import { blankWorkspaces, type View, views, type Workspace } from '../../workspace/workspace.ts'
import { download } from '../controls/download.ts'
import { clearAddress, type Filing, file, filingOf, saveNow } from './autosave.ts'
import { dismiss, notify, offerUndo } from './notices.ts'
import { listSaved, readSaved, readTab, rememberInTab, type Saved } from './storage.ts'
import { newId, showSheet, useDesk } from './workspaces.ts'

/** Shows a workspace as a new sheet. What was open in its view is saved first, and stays saved. */
function open(workspace: Workspace, filing: Filing): void {
  saveNow()
  dismiss('change')
  dismiss('opened')
  const sheet = { id: newId(), workspace }
  showSheet(sheet)
  file(sheet, filing)
  rememberInTab(workspace.view, filing.key)
}

/** Opens something that the user made or brought, which is saved at once. Returns the way back. */
export function openOwn(workspace: Workspace): () => void {
  saveNow()
  const { view, sheets } = useDesk.getState()
  const before = sheets[workspace.view]
  const filing = before && filingOf(before)
  open(workspace, {})
  return () => {
    if (before) open(before.workspace, filing ?? {})
    void switchView(view)
  }
}

export const openWithUndo = (workspace: Workspace, message: string): void =>
  offerUndo(message, openOwn(workspace))

export function openSaved(saved: Saved | undefined): void {
  if (!saved || !('workspace' in saved)) return
  open(saved.workspace, saved)
  clearAddress()
}

function ownWork(view: View): Saved | undefined {
  const readable = listSaved().filter((saved) => 'workspace' in saved && saved.workspace.view === view)
  const remembered = readTab().keys[view]
  return readable.find(({ key }) => key === remembered) ?? readable[0]
}

/** Opens somebody else's work. Nothing is saved until it is edited, and then as a separate workspace. */
function visit(workspace: Workspace, what: string): void {
  saveNow()
  const key = ownWork(workspace.view)?.key
  open(workspace, { workspace })
  if (!key) return
  const back = (): void => openSaved(readSaved(key))
  const message = `This is ${what}. Your own work is saved and untouched.`
  notify({ topic: 'opened', severity: 'info', message, actions: [{ label: 'Back to my work', run: back }] })
}

export type Fetched = { workspace: Workspace } | { message: string }

async function fetchExample(id: string | undefined): Promise<Fetched> {
  const example = examples.find((each) => each.id === id)
  if (!example) return { message: `There is no example named “${id}”.` }
  const reply = await call('files', 'loadExample', example)
  if (reply.status === 'done') return { workspace: reply.value }
  return { message: `The example could not be opened. ${'message' in reply ? reply.message : ''}` }
}

/** The workspace that an address's fragment names, if it names one. */
export function fetchAddress(fragment: string): Promise<Fetched> | undefined {
  if (isLink(fragment)) return unpackLink(fragment)
  const example = /^#example=(.*)/.exec(fragment)
  return example ? fetchExample(example[1]) : undefined
}

const complain = (message: string): void => notify({ topic: 'opened', severity: 'error', message })

async function resume(view: View): Promise<void> {
  if (useDesk.getState().sheets[view]) {
    useDesk.setState({ view })
    return rememberInTab(view)
  }
  const own = ownWork(view)
  if (own && 'workspace' in own) return open(own.workspace, own)
  const first = await fetchExample(examples.find((example) => example.view === view)?.id)
  const workspace = 'workspace' in first ? first.workspace : blankWorkspaces[view]
  open(workspace, { workspace })
  if ('message' in first) complain(first.message)
}

export function switchView(view: View): Promise<void> {
  saveNow()
  if (view !== useDesk.getState().view) {
    clearAddress()
    dismiss('opened')
  }
  return resume(view)
}

export async function followAddress(fragment: string): Promise<void> {
  const fetched = await fetchAddress(fragment)
  if (fetched && 'workspace' in fetched) {
    visit(fetched.workspace, isLink(fragment) ? 'a shared link' : 'an example')
    return history.replaceState(null, '', fragment)
  }
  await resume(views.find((view) => fragment === `#${view}`) ?? readTab().view ?? 'karmada')
  if (fetched) complain(fetched.message)
}

export const downloadUnreadable = ({ text }: Saved): void => download('unreadable.rulepad.json', text)

export function reportUnreadable(): void {
  const unreadable = listSaved().find((saved) => 'fault' in saved)
  if (!unreadable) return
  notify({
    topic: 'unreadable',
    severity: 'warning',
    message: `${unreadable.message} It could not be read, and is kept as it is under Saved.`,
    actions: [{ label: 'Download it', run: () => downloadUnreadable(unreadable) }],
  })
}
