import { explainFailure } from '../../inspect/explain-failure.ts'
import { readSamples } from '../../karmada/inputs/samples.ts'
import type { Samples } from '../../karmada/model.ts'
import type { Operation } from '../../karmada/operations.ts'
import { runScript } from '../../karmada/run.ts'
import type { RunOptions } from '../../karmada/types.ts'
import { Recorder } from '../../lua/debug/recorder.ts'
import type { Recording } from '../../lua/debug/recording.ts'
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

/** Karmada's second, and time for the recorder, so that recording alone does not make a call fail. */
const DEADLINE_MS = 1500

export function recordCall({ operation, script, samples, ...options }: RecordRequest): RecordedCall {
  const { args, problems } = readSamples(operation, samples, { checkMetadata: false })
  if (!args) return { operation, script, error: problems.filter(isError).map(describeDiagnostic).join('\n') }
  const observer = new Recorder()
  const { error } = runScript(operation, script, args, { ...options, observer, deadline: DEADLINE_MS })
  return {
    operation,
    script,
    recording: observer.finish(),
    error: error && explainFailure(script, error).message,
  }
}
