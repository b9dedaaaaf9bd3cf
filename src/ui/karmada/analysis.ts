import type { CaseReport } from '../../karmada/cases/run.ts'
import { noSamples } from '../../karmada/model.ts'
import { inputsOf, type Operation, operationNames } from '../../karmada/operations.ts'
import type { KarmadaReview } from '../../views/karmada/review.ts'
import type { InstalledReview } from '../../worker/engines/customization.ts'
import type { OperationRun, RunRequest } from '../../worker/engines/karmada.ts'
import { type KarmadaWorkspace, samplesFor } from '../../workspace/workspace.ts'
import type { Annotations } from '../editor/annotations.ts'
import { useEditorAwaited } from '../editor/code-editor.tsx'
import {
  type Answer,
  ask,
  useAnswer,
  useAnswered,
  useAnswers,
  useEngine,
  whileShown,
} from '../store/answers.ts'
import { useWorkspace } from '../store/workspaces.ts'

const useKarmada = (): KarmadaWorkspace => useWorkspace('karmada', (workspace) => workspace)

/** Leaves out the inputs that the operation does not take, so that editing them does not rerun it. */
export function requestFor(operation: Operation, workspace: KarmadaWorkspace): RunRequest {
  const samples = samplesFor(workspace, operation)
  const taken = Object.fromEntries(inputsOf(operation).map((input) => [input, samples[input]]))
  const { scripts, target } = workspace.draft
  return {
    operation,
    script: scripts[operation] ?? '',
    samples: { ...noSamples, ...taken },
    target,
    release: workspace.release,
  }
}

whileShown('karmada', (workspace) => {
  for (const key of operationNames) {
    void ask('karmada', 'runOperation', requestFor(key, workspace), {
      key,
      urgent: key === workspace.operation,
    })
  }
})

export const useRuns = (): Record<Operation, Answer<OperationRun>> =>
  useAnswers('karmada', 'runOperation', operationNames)

export const useRun = (operation: Operation): Answer<OperationRun> =>
  useAnswer('karmada', 'runOperation', operation)

export const useCurrentRun = (): Answer<OperationRun> =>
  useRun(useWorkspace('karmada', (workspace) => workspace.operation))

/** The first result and then the editor come before any other code is fetched. */
export function useStarted(): boolean {
  const awaited = useEditorAwaited()
  return useAnswered() && !awaited
}

export function useReview(): Answer<KarmadaReview> {
  // Neither the operation on screen nor an incident changes a finding.
  const workspace = { ...useKarmada(), incident: undefined, operation: operationNames[0] as Operation }
  return useEngine('review', 'review', useStarted() ? workspace : undefined, { background: true })
}

/** The verdicts on the workspace's cases, in their order. */
export function useCaseReport(): Answer<CaseReport> {
  const { length } = useKarmada().cases
  const { value, ...answer } = useReview()
  // After a case is added or deleted, the old verdicts would land on the wrong cases.
  return { ...answer, value: value?.cases.verdicts.length === length ? value.cases : undefined }
}

export function useAnnotations(operation: Operation): Answer<Annotations> {
  const request = requestFor(operation, useKarmada())
  const options = { key: operation, background: true, urgent: true }
  return useEngine('inspect', 'traceOperation', useStarted() ? request : undefined, options)
}

export function useInstalledReview(): Answer<InstalledReview> {
  const { draft, installed } = useKarmada()
  return useEngine('customization', 'reviewInstalled', useStarted() ? { draft, installed } : undefined, {
    background: true,
  })
}
