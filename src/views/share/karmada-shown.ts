import { caseSamples } from '../../karmada/cases/case-samples.ts'
import { exportDraft, withoutBlankScripts } from '../../karmada/customization/export.ts'
import { objectOf } from '../../karmada/inputs/arguments.ts'
import { readSamples } from '../../karmada/inputs/samples.ts'
import type { Operation } from '../../karmada/operations.ts'
import { runScript } from '../../karmada/run.ts'
import { targetMismatch } from '../../karmada/target.ts'
import { type KarmadaWorkspace, samplesFor } from '../../workspace/workspace.ts'

/** An imported file still holds what was replaced since, and an operation's own sample may hold inputs it does not take. */
export function asShown(workspace: KarmadaWorkspace): KarmadaWorkspace {
  const { draft, cases, ownSamples } = workspace
  const source = exportDraft(draft)
  const addsToDraft = source !== exportDraft({ ...draft, source: undefined })
  const taken = Object.entries(ownSamples ?? {}).flatMap(([operation, samples]) =>
    samples ? [[operation, caseSamples(operation as Operation, samples)]] : [],
  )
  return {
    ...workspace,
    draft: { ...draft, source: addsToDraft ? source : undefined },
    cases: cases.map(({ source: _, ...testCase }) => testCase),
    ownSamples: taken.length > 0 ? Object.fromEntries(taken) : undefined,
    pinned: undefined,
  }
}

export function resultOf(workspace: KarmadaWorkspace): unknown {
  const { operation, draft } = workspace
  const script = withoutBlankScripts(draft).scripts[operation]
  const { args } = readSamples(operation, samplesFor(workspace, operation))
  if (!script || !args) return undefined
  const { error, results } = runScript(operation, script, args)
  const failure = targetMismatch(draft.target, objectOf(operation, args) ?? {}) ?? error
  return failure ? { error: failure.message } : results
}
