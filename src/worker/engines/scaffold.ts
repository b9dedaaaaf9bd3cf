import { dequal } from 'dequal'
import { readSamples } from '../../karmada/inputs/samples.ts'
import type { Scripts, Target } from '../../karmada/model.ts'
import { type Operation, operationNames } from '../../karmada/operations.ts'
import { runScript } from '../../karmada/run.ts'
import { getIn } from '../../kube/json.ts'
import { toYaml } from '../../kube/to-yaml.ts'
import type { ScaffoldRequest } from '../../scaffold/read.ts'
import { type Scaffold, scaffoldResource } from '../../scaffold/scaffold.ts'

export interface Preview extends Scaffold {
  /** What each script answers for the samples, as YAML. */
  answers: Scripts
}

/** Of a changed object, only the part that the script is about. */
function answerOf(operation: Operation, { draft, samples }: Scaffold): string {
  const { args = {} } = readSamples(operation, samples)
  const { results = {} } = runScript(operation, draft.scripts[operation] ?? '', args)
  const { aggregatedStatus, retained, revised } = results
  if (aggregatedStatus) return toYaml({ status: getIn(aggregatedStatus, ['status']) ?? null })
  return toYaml(retained || revised ? { spec: getIn(retained ?? revised, ['spec']) ?? null } : results)
}

export interface PreviewRequest extends ScaffoldRequest {
  /** The kind that the choices were made for. They do not pass to another. */
  choicesFor?: Target
}

export async function preview(request: PreviewRequest): Promise<Preview | { error: string }> {
  const scaffold = await scaffoldResource(request)
  if ('error' in scaffold) return scaffold
  if (request.choicesFor && !dequal(request.choicesFor, scaffold.draft.target))
    return preview({ object: request.object, crd: request.crd })
  const written = operationNames.filter((operation) => scaffold.draft.scripts[operation])
  return {
    ...scaffold,
    answers: Object.fromEntries(written.map((operation) => [operation, answerOf(operation, scaffold)])),
  }
}
