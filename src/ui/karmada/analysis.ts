import type { CaseReport } from '../../karmada/cases/run.ts'
import { noSamples } from '../../karmada/model.ts'
import { inputsOf, type Operation, operationNames } from '../../karmada/operations.ts'
import type { KarmadaReview } from '../../views/karmada/review.ts'
import type { InstalledReview } from '../../worker/engines/customization.ts'
import type { OperationRun, RunRequest } from '../../worker/engines/karmada.ts'
import { type KarmadaWorkspace, samplesFor } from '../../workspace/workspace.ts'
import type { Annotations } from '../editor/annotations.ts'
import { type Answer, useAnswered, useEngine, useEngineEach } from '../store/answers.ts'
import { useWorkspace } from '../store/workspaces.ts'

const useKarmada = (): KarmadaWorkspace => useWorkspace('karmada', (workspace) => workspace)

const perOperation = <T>(make: (operation: Operation) => T): Record<Operation, T> =>
  Object.fromEntries(operationNames.map((operation) => [operation, make(operation)])) as Record<Operation, T>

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

export function useRuns(): Record<Operation, Answer<OperationRun>> {
  const workspace = useKarmada()
  const requests = perOperation((operation) => requestFor(operation, workspace))
  return useEngineEach('karmada', 'runOperation', requests, { first: workspace.operation })
}

export const useRun = (operation: Operation): Answer<OperationRun> => useRuns()[operation]

export function useCurrentRun(): Answer<OperationRun> {
  const operation = useWorkspace('karmada', (workspace) => workspace.operation)
  return useRuns()[operation]
}

export function useReview(): Answer<KarmadaReview> {
  // The operation on screen changes no finding.
  const workspace = { ...useKarmada(), operation: operationNames[0] as Operation }
  // The first result comes before the review's code is fetched.
  return useEngine('review', 'review', useAnswered() ? workspace : undefined, { background: true })
}

/** The verdicts on the workspace's cases, in their order. */
export function useCaseReport(): Answer<CaseReport> {
  const { length } = useKarmada().cases
  const { value, ...answer } = useReview()
  // After a case is added or deleted, the old verdicts would land on the wrong cases.
  return { ...answer, value: value?.cases.verdicts.length === length ? value.cases : undefined }
}

export function useAnnotations(): Record<Operation, Answer<Annotations>> {
  const workspace = useKarmada()
  const requests = perOperation((operation) => requestFor(operation, workspace))
  return useEngineEach('inspect', 'traceOperation', requests, {
    background: true,
    first: workspace.operation,
  })
}

export function useInstalledReview(): Answer<InstalledReview> {
  const { draft, installed } = useKarmada()
  return useEngine('customization', 'reviewInstalled', { draft, installed }, { background: true })
}
