import { firstSamples, generateInputs } from '../../inspect/generate/generate.ts'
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
  const { inputs } = await generateInputs({ ...contextOf(workspace), calls }, operation)
  const useful = inputs.filter(({ isGenerated, fails, lines }) => isGenerated && !fails && lines.length > 0)
  return useful.slice(0, MAX_SUGGESTIONS).flatMap(({ name, args, samples }) => {
    const { results } = runScript(operation, draft.scripts[operation] ?? '', args, { release })
    return results ? recordCase(name, operation, samples, results) : []
  })
}
