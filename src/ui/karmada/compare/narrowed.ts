import type { Operation } from '../../../karmada/operations.ts'
import { type KarmadaWorkspace, samplesFor } from '../../../workspace/workspace.ts'

/** Only what bears on the operation, so that an edit to another script does not start its search again. */
export function narrowedTo(operation: Operation, workspace: KarmadaWorkspace): KarmadaWorkspace {
  const { draft, cases, crd, release, bundled } = workspace
  const scripts = { [operation]: draft.scripts[operation] }
  if (operation === 'AggregateStatus') scripts.InterpretStatus = draft.scripts.InterpretStatus
  return {
    view: 'karmada',
    operation,
    draft: { ...draft, scripts },
    samples: samplesFor(workspace, operation),
    cases: cases.filter((testCase) => testCase.operation === operation),
    installed: '',
    crd,
    release,
    bundled,
  }
}
