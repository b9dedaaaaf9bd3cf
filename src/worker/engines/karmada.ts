import { explainFailure } from '../../inspect/explain-failure.ts'
import { exactDocuments } from '../../karmada/inputs/rounded-integers.ts'
import { readSamples, type SampleProblem } from '../../karmada/inputs/samples.ts'
import type { Samples, Target } from '../../karmada/model.ts'
import { type Operation, operations } from '../../karmada/operations.ts'
import { runScript } from '../../karmada/run.ts'
import { targetMismatch, targetOf } from '../../karmada/target.ts'
import type { Args, Run } from '../../karmada/types.ts'
import type { JsonObject } from '../../kube/json.ts'
import { toYaml } from '../../kube/to-yaml.ts'
import type { Diagnostic } from '../../text/diagnostic.ts'
import { type DiffLine, lineDiff } from '../../text/line-diff.ts'

export interface RunRequest {
  operation: Operation
  script: string
  samples: Samples
  target: Target
}

export interface ShownResult {
  /** karmadactl's name for it. */
  key: string
  yaml: string
  /** Against the desired object, for an operation that changes it. */
  diff?: DiffLine[]
}

export interface OperationRun {
  /** `no-input`: the script compiles, but an input is missing or unreadable. */
  status: 'unset' | 'no-input' | 'failed' | 'passed'
  inputProblems: SampleProblem[]
  /** Set if Karmada would not pick this customization for the sample object. */
  mismatch?: { message: string; objectTarget: Target }
  error?: Diagnostic
  results?: JsonObject
  shown: ShownResult[]
  printed: Run['output']
  /** Whether the script printed more than is kept. */
  printedCut?: boolean
  milliseconds?: number
}

const sortedYaml = (value: unknown): string => toYaml(value, { sortKeys: true })

function show(operation: Operation, samples: Samples, args: Args, results: JsonObject): ShownResult[] {
  // Against the numbers as they were typed, so that one which Karmada rounds shows as changed.
  const desired = (): unknown => exactDocuments(samples.desired)[0]?.value ?? args.desired
  return Object.entries(results).map(([key, value]) => {
    const yaml = sortedYaml(value)
    const diff = operations[operation].changesObject ? lineDiff(sortedYaml(desired()), yaml) : undefined
    return { key, yaml, diff }
  })
}

function mismatchOf(target: Target, args: Args | undefined): OperationRun['mismatch'] {
  const object = args?.desired ?? args?.observed
  const problem = object && targetMismatch(target, object)
  return problem && { message: problem.message, objectTarget: targetOf(object) }
}

export function runOperation({ operation, script, samples, target }: RunRequest): OperationRun {
  const { args, problems } = readSamples(operation, samples)
  const idle = { inputProblems: problems, mismatch: mismatchOf(target, args), shown: [], printed: [] }
  if (script.trim() === '') return { ...idle, status: 'unset' }

  // A syntax error is worth showing even before there is an input.
  const run = runScript(operation, script, args ?? { desired: {}, observed: {} })
  if (!args && run.error?.stage !== 'syntax') return { ...idle, status: 'no-input' }
  const ran = { ...idle, printed: run.output, printedCut: run.outputCut, milliseconds: run.milliseconds }
  if (args && run.results) {
    return {
      ...ran,
      status: 'passed',
      results: run.results,
      shown: show(operation, samples, args, run.results),
    }
  }
  return { ...ran, status: 'failed', error: run.error && explainFailure(script, run.error) }
}
