import { explainFailure } from '../../inspect/explain-failure.ts'
import { readSamples, type SampleProblem } from '../../karmada/inputs/samples.ts'
import { noSamples, type Samples, type Target } from '../../karmada/model.ts'
import type { Operation } from '../../karmada/operations.ts'
import { runScript } from '../../karmada/run.ts'
import { targetMismatch, targetOf } from '../../karmada/target.ts'
import type { Args, Run } from '../../karmada/types.ts'
import { getIn, type JsonObject } from '../../kube/json.ts'
import type { Diagnostic } from '../../text/diagnostic.ts'
import { type ShownResult, showResults } from './shown-results.ts'

export interface RunRequest {
  operation: Operation
  script: string
  samples: Samples
  target: Target
  release?: string
}

export interface OperationRun {
  /** `no-input`: the script compiles, but an input is missing or unreadable. `declined`: Karmada's answer is not known. */
  status: 'unset' | 'no-input' | 'declined' | 'failed' | 'passed'
  inputProblems: SampleProblem[]
  /** Set if Karmada would not pick this customization for the sample object. */
  mismatch?: { message: string; objectTarget: Target }
  error?: Diagnostic
  results?: JsonObject
  shown: ShownResult[]
  printed: Run['output']
  /** Whether the script printed more than is kept. */
  printedCut?: boolean
}

function mismatchOf(target: Target, args: Args | undefined): OperationRun['mismatch'] {
  const object = args?.desired ?? args?.observed
  const problem = object && targetMismatch(target, object)
  return problem && { message: problem.message, objectTarget: targetOf(object) }
}

export function runOperation({ operation, script, samples, target, release }: RunRequest): OperationRun {
  const { args, problems } = readSamples(operation, samples)
  const idle = { inputProblems: problems, mismatch: mismatchOf(target, args), shown: [], printed: [] }
  if (script.trim() === '') return { ...idle, status: 'unset' }

  // A syntax error is worth showing even before there is an input.
  const run = runScript(operation, script, args ?? { desired: {}, observed: {} }, { release })
  if (!args && run.error?.stage !== 'syntax') return { ...idle, status: 'no-input' }
  const ran = { ...idle, printed: run.output, printedCut: run.outputCut }
  if (args && run.results) {
    return {
      ...ran,
      status: 'passed',
      results: run.results,
      shown: showResults(operation, samples, args, run.results),
    }
  }
  const status = run.error?.stage === 'declined' ? 'declined' : 'failed'
  return { ...ran, status, error: run.error && explainFailure(script, run.error) }
}

/** The settings that an object suggests for a new workspace. Nothing, until its apiVersion and kind can be read. */
export function describeObject(text: string): { target: Target; name: string; replicas: number } | undefined {
  const object = readSamples('InterpretReplica', { ...noSamples, desired: text }).args?.desired
  const target = object && targetOf(object)
  if (!target?.apiVersion || !target.kind) return undefined
  const count = getIn(object, ['spec', 'replicas'])
  const replicas = typeof count === 'number' && Number.isInteger(count) ? Math.max(count, 0) : 1
  return { target, name: target.kind.toLowerCase(), replicas }
}
