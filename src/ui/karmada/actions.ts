import { caseSamples } from '../../karmada/cases/case-samples.ts'
import type { Draft, Samples } from '../../karmada/model.ts'
import { type InputName, inputsOf, type Operation, operationNames } from '../../karmada/operations.ts'
import type { Fix } from '../../text/diagnostic.ts'
import { applyEdits } from '../../text/edits.ts'
import type { Range } from '../../text/positions.ts'
import { typedSamples } from '../../workspace/workspace.ts'
import { maximise, uncover } from '../controls/layout/area.tsx'
import { revealInEditor } from '../editor/requests.ts'
import { updateWithUndo } from '../store/notices.ts'
import { getView, getWorkspace, updateWorkspace } from '../store/workspaces.ts'
import { type FieldName, showTab, unfoldInputs, usePanels } from './panels.ts'

export type TextInput = Exclude<InputName, 'replicas'>

export const scriptPath = (operation: Operation): string => `script/${operation}`
export const inputPath = (input: InputName): string => `input/${input}`

export const editDraft = (change: Partial<Draft>): void =>
  updateWorkspace('karmada', { draft: { ...getWorkspace('karmada').draft, ...change } })

export const hasTarget = ({ target }: Draft): boolean => target.apiVersion !== '' || target.kind !== ''

export const editScript = (operation: Operation, script: string): void =>
  editDraft({ scripts: { ...getWorkspace('karmada').draft.scripts, [operation]: script } })

/** Changes the samples that `operation` shows, be they its own or the shared ones. */
export function editSamples(operation: Operation, change: Partial<Samples>): void {
  const { samples, ownSamples } = getWorkspace('karmada')
  const own = ownSamples?.[operation]
  if (own) updateWorkspace('karmada', { ownSamples: { ...ownSamples, [operation]: { ...own, ...change } } })
  else updateWorkspace('karmada', { samples: { ...samples, ...change } })
}

/** An operation's own samples start as a copy of the shared ones. */
export function setOwnSamples(operation: Operation, own: boolean): void {
  const { samples, ownSamples: { [operation]: _, ...others } = {} } = getWorkspace('karmada')
  if (own)
    updateWorkspace('karmada', { ownSamples: { ...others, [operation]: caseSamples(operation, samples) } })
  else updateWithUndo('karmada', { ownSamples: others }, `${operation} takes the shared sample again.`)
}

export const selectOperation = (operation: Operation): void => updateWorkspace('karmada', { operation })

export function showInScript(operation: Operation, range?: Range): void {
  selectOperation(operation)
  uncover('script')
  usePanels.setState({ compact: 'script' })
  revealInEditor(scriptPath(operation), range)
}

export function showInInput(operation: Operation, input: InputName, range?: Range): void {
  const workspace = getWorkspace('karmada')
  const isOnScreen =
    inputsOf(workspace.operation).includes(input) &&
    typedSamples(workspace, workspace.operation) === typedSamples(workspace, operation)
  if (!isOnScreen) selectOperation(operation)
  uncover('inputs')
  unfoldInputs(true)
  usePanels.setState({ compact: 'input', input, guideOpen: false })
  if (input === 'replicas') usePanels.setState({ field: 'replicas' })
  else revealInEditor(inputPath(input), range)
}

/** Moves the focus to the name, a part of the target or the Karmada version. */
export function showField(field: Exclude<FieldName, 'replicas'>): void {
  maximise()
  usePanels.setState({ compact: 'input', field })
}

export function stepOperation(step: 1 | -1): void {
  if (getView() !== 'karmada') return
  const index = operationNames.indexOf(getWorkspace('karmada').operation) + step
  showInScript(operationNames.at(index % operationNames.length) as Operation)
}

export const fixScript = (operation: Operation, fix: Fix): void =>
  editScript(operation, applyEdits(getWorkspace('karmada').draft.scripts[operation] ?? '', fix.edits))

export const fixInput = (operation: Operation, input: TextInput, fix: Fix): void =>
  editSamples(operation, {
    [input]: applyEdits(typedSamples(getWorkspace('karmada'), operation)[input], fix.edits),
  })

/** Shows the result for the inputs of a test case, a probe or a fleet step. The other operations keep theirs. */
export function openSamples(operation: Operation, opened: Samples, what: string): void {
  const ownSamples = { ...getWorkspace('karmada').ownSamples, [operation]: caseSamples(operation, opened) }
  selectOperation(operation)
  updateWithUndo('karmada', { ownSamples }, `${operation} now runs on ${what}.`)
  showTab('result')
}
