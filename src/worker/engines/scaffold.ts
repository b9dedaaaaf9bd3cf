import { readSamples } from '../../karmada/inputs/samples.ts'
import type { Scripts } from '../../karmada/model.ts'
import { type Operation, operationNames } from '../../karmada/operations.ts'
import { runScript } from '../../karmada/run.ts'
import { getIn } from '../../kube/json.ts'
import { toYaml } from '../../kube/to-yaml.ts'
import type { ScaffoldRequest } from '../../scaffold/resource.ts'
import { type Scaffold, scaffoldResource } from '../../scaffold/scaffold.ts'

export interface Preview extends Scaffold {
  /** What each script answers for the samples, as YAML. */
  answers: Scripts
}

/** Of a changed object, only the part that the script is about. */
function answerOf(operation: Operation, { draft, samples, given }: Scaffold): string {
  const observed = operation === 'InterpretHealth' && given ? given : samples.observed
  const { args = {} } = readSamples(operation, { ...samples, observed })
  const { results = {} } = runScript(operation, draft.scripts[operation] ?? '', args)
  const { aggregatedStatus, retained, revised } = results
  if (aggregatedStatus) return toYaml({ status: getIn(aggregatedStatus, ['status']) ?? null })
  return toYaml(retained || revised ? { spec: getIn(retained ?? revised, ['spec']) ?? null } : results)
}

export async function preview(request: ScaffoldRequest): Promise<Preview | { error: string }> {
  const scaffold = await scaffoldResource(request)
  if ('error' in scaffold) return scaffold
  const written = operationNames.filter((operation) => scaffold.draft.scripts[operation])
  return {
    ...scaffold,
    answers: Object.fromEntries(written.map((operation) => [operation, answerOf(operation, scaffold)])),
  }
}
