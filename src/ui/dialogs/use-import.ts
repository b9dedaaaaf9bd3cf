import { useRef, useState } from 'react'
import { listed } from '../../text/words.ts'
import type { Picks } from '../../views/import/chooser.ts'
import type { Imported } from '../../views/import/import-files.ts'
import type { InputFile } from '../../views/import/sort.ts'
import { call } from '../../worker/call.ts'
import { isWorkspaceFile, parseWorkspace } from '../../workspace/format.ts'
import type { Workspace } from '../../workspace/workspace.ts'
import { showTab } from '../karmada/panels.ts'
import { closeDialog } from '../store/dialogs.ts'
import { undoLastChange, updateWithUndo } from '../store/notices.ts'
import { openWithUndo } from '../store/opening.ts'
import { getView, getWorkspace } from '../store/workspaces.ts'

export interface Importer {
  /** What came of the last import, unless it failed outright. */
  outcome?: Imported
  failure?: string
  busy: boolean
  /** Resolves to whether the files were imported. */
  start: (files: InputFile[]) => Promise<boolean>
  /** Repeats the last import with another document in one role. */
  choose: (role: string, index: number) => Promise<void>
}

interface Attempt {
  files: InputFile[]
  /** The workspace before the import, which every change of choice starts from again. */
  current: Workspace
  picks: Picks
}

export const describeImport = ({ placed }: Imported): string => `Imported ${listed(placed)}.`

/** What only the Fleet tab shows. */
const fleetTextOf = (workspace: Workspace): string =>
  workspace.view === 'karmada' ? (workspace.incident ?? '') + (workspace.fleet?.policies ?? '') : ''

export function useImporter(): Importer {
  const [state, setState] = useState<Pick<Importer, 'outcome' | 'failure' | 'busy'>>({ busy: false })
  const attempt = useRef<Attempt>(undefined)
  const fail = (failure: string): void => setState({ failure, busy: false })

  async function run(next: Attempt): Promise<Imported | undefined> {
    attempt.current = next
    setState((before) => ({ ...before, busy: true }))
    const reply = await call('files', 'importInto', next)
    if (reply.status === 'failed') return void fail(reply.message)
    const outcome = reply.value
    setState({ outcome, busy: false })
    const { workspace, separate } = outcome
    if (!workspace) return
    const message = describeImport(outcome)
    // Another choice takes the place of the import before it.
    if (Object.keys(next.picks).length > 0) undoLastChange()
    if (separate) openWithUndo(workspace, message)
    else updateWithUndo(workspace.view, workspace, message)
    if (fleetTextOf(workspace) && fleetTextOf(workspace) !== fleetTextOf(next.current)) showTab('fleet')
    return outcome
  }

  /** Each is saved, and the last one shown. */
  function openWorkspaceFiles(files: InputFile[]): boolean {
    const workspaces: [string, Workspace][] = []
    for (const { name, text } of files) {
      const opened = isWorkspaceFile(text)
        ? parseWorkspace(text, name)
        : { message: `${name} cannot be imported together with a workspace file.` }
      if ('workspace' in opened) workspaces.push([name, opened.workspace])
      else {
        fail(opened.message)
        return false
      }
    }
    for (const [name, workspace] of workspaces) openWithUndo(workspace, `Opened ${name}.`)
    closeDialog()
    return true
  }

  async function start(files: InputFile[]): Promise<boolean> {
    if (files.some(({ text, inFolder }) => !inFolder && isWorkspaceFile(text)))
      return openWorkspaceFiles(files)
    const current = getWorkspace(getView())
    const outcome = await run({ files, current, picks: {} })
    if (!outcome) return false
    if (outcome.choices.length === 0 && outcome.problems.length === 0) closeDialog()
    return true
  }

  async function choose(role: string, index: number): Promise<void> {
    if (attempt.current) await run({ ...attempt.current, picks: { ...attempt.current.picks, [role]: index } })
  }

  return { ...state, start, choose }
}
