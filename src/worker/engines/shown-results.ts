import { exactDocuments } from '../../karmada/inputs/rounded-integers.ts'
import type { Samples } from '../../karmada/model.ts'
import { type Operation, operations } from '../../karmada/operations.ts'
import type { Args } from '../../karmada/types.ts'
import type { JsonObject } from '../../kube/json.ts'
import { toYaml } from '../../kube/to-yaml.ts'
import { type DiffLine, lineDiff } from '../../text/line-diff.ts'

export interface ShownResult {
  /** karmadactl's name for it. */
  key: string
  yaml: string
  /** Against the desired object, for an operation that changes it. */
  diff?: DiffLine[]
}

const sortedYaml = (value: unknown): string => toYaml(value, { sortKeys: true })

export function showResults(
  operation: Operation,
  samples: Samples,
  args: Args,
  results: JsonObject,
): ShownResult[] {
  return Object.entries(results).map(([key, value]) => {
    const yaml = sortedYaml(value)
    if (!operations[operation].changesObject) return { key, yaml }
    // Against the numbers as they were typed, so that one which Karmada rounds shows as changed.
    const desired = exactDocuments(samples.desired)[0]?.value ?? args.desired
    return { key, yaml, diff: lineDiff(sortedYaml(desired), yaml) }
  })
}
