import type { Draft, Samples } from '../../karmada/model.ts'
import { type InputName, inputsOf, type Operation, operationNames } from '../../karmada/operations.ts'
import type { Fix } from '../../text/diagnostic.ts'
import { applyEdits } from '../../text/edits.ts'
import type { Range } from '../../text/positions.ts'
import { revealInEditor } from '../editor/requests.ts'
import { updateWithUndo } from '../store/notices.ts'
import { getWorkspace, updateWorkspace, useDesk } from '../store/workspaces.ts'
import { showTab, usePanels } from './panels.ts'

export type TextInput = Exclude<InputName, 'replicas'>

export const scriptPath = (operation: Operation): string => `script/${operation}`
export const inputPath = (input: InputName): string => `input/${input}`

export const editDraft = (change: Partial<Draft>): void =>
  updateWorkspace('karmada', { draft: { ...getWorkspace('karmada').draft, ...change } })

export const editScript = (operation: Operation, script: string): void =>
  editDraft({ scripts: { ...getWorkspace('karmada').draft.scripts, [operation]: script } })

export const editSamples = (change: Partial<Samples>): void =>
  updateWorkspace('karmada', { samples: { ...getWorkspace('karmada').samples, ...change } })

export const selectOperation = (operation: Operation): void => updateWorkspace('karmada', { operation })

export function showInScript(operation: Operation, range?: Range): void {
  selectOperation(operation)
  usePanels.setState({ compact: 'script' })
  revealInEditor(scriptPath(operation), range)
}

export function showInInput(operation: Operation, input: InputName, range?: Range): void {
  if (!inputsOf(getWorkspace('karmada').operation).includes(input)) selectOperation(operation)
  usePanels.setState({ compact: 'input' })
  revealInEditor(inputPath(input), range)
}

export function stepOperation(step: 1 | -1): void {
  if (useDesk.getState().view !== 'karmada') return
  const index = operationNames.indexOf(getWorkspace('karmada').operation) + step
  showInScript(operationNames.at(index % operationNames.length) as Operation)
}

export const fixScript = (operation: Operation, fix: Fix): void =>
  editScript(operation, applyEdits(getWorkspace('karmada').draft.scripts[operation] ?? '', fix.edits))

export const fixInput = (input: TextInput, fix: Fix): void =>
  editSamples({ [input]: applyEdits(getWorkspace('karmada').samples[input], fix.edits) })

/** Of `samples`, the inputs that `operation` takes. */
export const samplesFor = (operation: Operation, samples: Samples): Partial<Samples> =>
  Object.fromEntries(inputsOf(operation).map((input) => [input, samples[input]]))

/** Puts the inputs of a test case, a probe or a fleet step in the input panes, and shows their result. */
export function openSamples(operation: Operation, opened: Samples, what: string): void {
  const samples = { ...getWorkspace('karmada').samples, ...samplesFor(operation, opened) }
  selectOperation(operation)
  updateWithUndo('karmada', { samples }, `The inputs are now those of ${what}.`)
  showTab('result')
}
