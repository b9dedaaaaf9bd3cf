import { noSamples } from '../../karmada/model.ts'
import { type Operation, operationNames } from '../../karmada/operations.ts'
import type { InstalledReview } from '../../worker/engines/customization.ts'
import type { Findings } from '../../worker/engines/inspect.ts'
import type { OperationRun, RunRequest } from '../../worker/engines/karmada.ts'
import type { KarmadaWorkspace } from '../../workspace/workspace.ts'
import type { Annotations } from '../editor/annotations.ts'
import { type Answer, useEngine, useEngineEach } from '../store/answers.ts'
import { useWorkspace } from '../store/workspaces.ts'
import { samplesFor } from './actions.ts'

const useKarmada = (): KarmadaWorkspace => useWorkspace('karmada', (workspace) => workspace)

const perOperation = <T>(make: (operation: Operation) => T): Record<Operation, T> =>
  Object.fromEntries(operationNames.map((operation) => [operation, make(operation)])) as Record<Operation, T>

/** Leaves out the inputs that the operation does not take, so that editing them does not rerun it. */
const requestFor = (operation: Operation, { draft, samples }: KarmadaWorkspace): RunRequest => ({
  operation,
  script: draft.scripts[operation] ?? '',
  samples: { ...noSamples, ...samplesFor(operation, samples) },
  target: draft.target,
})

export function useRuns(): Record<Operation, Answer<OperationRun>> {
  const workspace = useKarmada()
  const requests = perOperation((operation) => requestFor(operation, workspace))
  return useEngineEach('karmada', 'runOperation', requests, { first: workspace.operation })
}

export function useCurrentRun(): Answer<OperationRun> {
  const operation = useWorkspace('karmada', (workspace) => workspace.operation)
  return useRuns()[operation]
}

export function useFindings(): Record<Operation, Answer<Findings>> {
  const workspace = useKarmada()
  const { crd, release, draft } = workspace
  const requests = perOperation((operation) => ({
    ...requestFor(operation, workspace),
    crd,
    release,
    source: draft.source,
  }))
  return useEngineEach('inspect', 'inspectOperation', requests, {
    background: true,
    first: workspace.operation,
  })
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
