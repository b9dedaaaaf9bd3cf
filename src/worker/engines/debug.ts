import { explainFailure } from '../../inspect/explain-failure.ts'
import { readSamples } from '../../karmada/inputs/samples.ts'
import type { Samples } from '../../karmada/model.ts'
import type { Operation } from '../../karmada/operations.ts'
import { runScript } from '../../karmada/run.ts'
import type { RunOptions } from '../../karmada/types.ts'
import { Recorder } from '../../lua/debug/recorder.ts'
import type { Recording } from '../../lua/debug/recording.ts'
import { parse } from '../../lua/syntax/parse.ts'
import { lineOf, walk } from '../../lua/syntax/tree.ts'
import { describeDiagnostic, isError } from '../../text/diagnostic.ts'

interface RecordRequest extends Pick<RunOptions, 'now' | 'keyOrder' | 'release'> {
  operation: Operation
  script: string
  samples: Samples
}

/** Without a recording, `error` says why nothing ran. */
export interface RecordedCall {
  operation: Operation
  script: string
  recording?: Recording
  error?: string
}

/** The lines that a run can stop on, in order. */
export function stopsIn(script: string): number[] {
  const lines = new Set<number>()
  const { script: parsed } = parse(script)
  if (parsed) {
    walk(parsed.chunk, (node, parent) => {
      const isInBlock = parent && 'body' in parent && parent.body.some((statement) => statement === node)
      if ((isInBlock && node.type !== 'DoStatement') || node.type === 'ElseifClause') lines.add(lineOf(node))
      if (node.type === 'RepeatStatement') lines.add(lineOf(node.condition))
    })
  }
  return [...lines].sort((a, b) => a - b)
}

export function recordCall({ operation, script, samples, ...options }: RecordRequest): RecordedCall {
  const { args, problems } = readSamples(operation, samples, { checkMetadata: false })
  if (!args) return { operation, script, error: problems.filter(isError).map(describeDiagnostic).join('\n') }
  const observer = new Recorder()
  const { error } = runScript(operation, script, args, { ...options, observer })
  return {
    operation,
    script,
    recording: observer.finish(),
    error: error && explainFailure(script, error).message,
  }
}
