import { unusedName } from '../../../karmada/cases/record.ts'
import type { Draft, TestCase } from '../../../karmada/model.ts'
import { targetMismatch } from '../../../karmada/target.ts'
import { blankWorkspaces } from '../../../workspace/workspace.ts'
import { updateWithUndo } from '../../store/notices.ts'
import { openWithUndo } from '../../store/opening.ts'
import { getWorkspace, useWorkspace } from '../../store/workspaces.ts'

/** Turns an action on the editor's script into a click handler. */
type Act = (action: () => void) => () => void

/**
 * Actions on a call need its customization in the editor. One that came with an incident first opens as a
 * workspace of its own, which takes the incident along. An installed or bundled one has no actions.
 */
export function useScriptActions(
  pasted: Draft[],
): (name: string | undefined, call: TestCase) => Act | undefined {
  const draft = useWorkspace('karmada', (workspace) => workspace.draft)
  return (name, { operation, samples }) => {
    const wanted = pasted.find((each) => each.name === name)
    if (name === draft.name && !(wanted && targetMismatch(wanted.target, { ...draft.target })))
      return (action) => action
    if (!wanted) return undefined
    return (action) => () => {
      const { incident, release, bundled } = getWorkspace('karmada')
      const workspace = {
        ...blankWorkspaces.karmada,
        draft: wanted,
        operation,
        samples,
        incident,
        release,
        bundled,
      }
      openWithUndo(workspace, `Opened ${wanted.name} with the incident.`)
      action()
    }
  }
}

export function keepCase(testCase: TestCase): void {
  const { cases } = getWorkspace('karmada')
  const name = unusedName(testCase.name, cases)
  const message = `Saved “${name}” as a test case of ${testCase.operation}.`
  updateWithUndo('karmada', { cases: [...cases, { ...testCase, name }] }, message)
}
