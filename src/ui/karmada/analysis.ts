import type { CaseReport } from '../../karmada/cases/run.ts'
import { sampleFor } from '../../karmada/inputs/arguments.ts'
import { noSamples } from '../../karmada/model.ts'
import { inputsOf, type Operation, operationNames } from '../../karmada/operations.ts'
import { unfinished } from '../../text/verdict.ts'
import type { Review } from '../../views/review.ts'
import type { InstalledReview } from '../../worker/engines/customization.ts'
import type { OperationRun, RunRequest } from '../../worker/engines/karmada.ts'
import type { PageReview } from '../../worker/engines/review.ts'
import { type KarmadaWorkspace, samplesFor } from '../../workspace/workspace.ts'
import { afterEditor } from '../editor/code-editor.tsx'
import { type Answer, ask, useAnswer, useAnswers, whileShown } from '../store/answers.ts'
import { useWorkspace } from '../store/workspaces.ts'
import { usePanels } from './panels.ts'

export const useKarmada = (): KarmadaWorkspace => useWorkspace('karmada', (workspace) => workspace)

/** Leaves out the inputs that the operation does not take, so that editing them does not rerun it. */
export function requestFor(operation: Operation, workspace: KarmadaWorkspace): RunRequest {
  const samples = samplesFor(workspace, operation)
  const read = inputsOf(operation).map((input) => sampleFor(operation, samples, input))
  const taken = Object.fromEntries(read.map((input) => [input, samples[input]]))
  const { scripts, target } = workspace.draft
  return {
    operation,
    script: scripts[operation] ?? '',
    samples: { ...noSamples, ...taken },
    target,
    release: workspace.release,
  }
}

/** Longer than a fast typist's gap between keys, and short enough for findings to arrive within 300 ms. */
const REVIEW_PAUSE_MS = 120

whileShown(
  'karmada',
  (workspace) => {
    const { operation, draft, installed } = workspace
    const later = { background: true, after: afterEditor, pause: REVIEW_PAUSE_MS }
    for (const key of operationNames) {
      const request = requestFor(key, workspace)
      void ask('karmada', 'runOperation', request, { key, urgent: key === operation })
      if (key === operation || usePanels.getState().stacked)
        void ask('inspect', 'traceOperation', request, { ...later, key, urgent: true })
    }
    // Neither the operation on screen nor an incident changes a finding.
    void ask('review', 'review', { ...workspace, incident: undefined, operation: 'Retain' }, later)
    void ask('customization', 'reviewInstalled', { draft, installed, release: workspace.release }, later)
  },
  usePanels,
)

export const useRuns = (): Record<Operation, Answer<OperationRun>> =>
  useAnswers('karmada', 'runOperation', operationNames)

export const useRun = (operation: Operation): Answer<OperationRun> =>
  useAnswer('karmada', 'runOperation', operation)

export const useCurrentRun = (): Answer<OperationRun> =>
  useRun(useWorkspace('karmada', (workspace) => workspace.operation))

export const useReview = (): Answer<PageReview> => useAnswer('review', 'review')

/** What a verdict is made from. A review that gave no answer is one that did not finish. */
export const accountIn = ({ value, failure }: Answer<Review>): Review | undefined =>
  failure === undefined ? value : { findings: [], notChecked: [unfinished(failure)] }

/** The verdicts on the workspace's cases, in their order. */
export function useCaseReport(): Answer<CaseReport> {
  const { length } = useKarmada().cases
  const { value, ...answer } = useReview()
  // After a case is added or deleted, the old verdicts would land on the wrong cases.
  return { ...answer, value: value?.cases.verdicts.length === length ? value.cases : undefined }
}

export const useInstalledReview = (): Answer<InstalledReview> => useAnswer('customization', 'reviewInstalled')
