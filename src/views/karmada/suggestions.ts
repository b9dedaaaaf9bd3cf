import { explore } from '../../inspect/search/explore.ts'
import { samplesOf } from '../../inspect/search/input.ts'
import { loadSubject } from '../../inspect/search/subject.ts'
import { coveringMore, firstSamples } from '../../inspect/search/suggest.ts'
import { recordCase } from '../../karmada/cases/record.ts'
import type { Samples, TestCase } from '../../karmada/model.ts'
import { runScript } from '../../karmada/run.ts'
import type { KarmadaWorkspace } from '../../workspace/workspace.ts'
import { contextOf } from './context.ts'
import { callOf } from './given-inputs.ts'

const MAX_SUGGESTIONS = 5

/** Inputs with the fields that the scripts read, in the shape of the samples that there are. */
export const suggestSamples = (workspace: KarmadaWorkspace): Promise<Samples> =>
  firstSamples(contextOf(workspace))

/** Cases for the lines of the operation on screen that no case runs. Each expects today's answer. */
export async function suggestCases(workspace: KarmadaWorkspace): Promise<TestCase[]> {
  const { operation, draft, cases, release } = workspace
  const calls = cases.flatMap((each) => callOf(draft.target, each.operation, each.samples) ?? [])
  const { distinct } = explore(await loadSubject({ ...contextOf(workspace), calls }), operation)
  const useful = coveringMore(
    distinct.filter(({ origin }) => origin === 'call'),
    distinct,
  )
  return useful.slice(0, MAX_SUGGESTIONS).flatMap((trial) => {
    // The search freezes the clock, and a test does not.
    const { results } = runScript(operation, draft.scripts[operation] ?? '', trial.args, { release })
    return results ? recordCase(trial.name, operation, samplesOf(trial), results) : []
  })
}
