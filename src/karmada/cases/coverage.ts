import type { Trace } from '../../lua/trace.ts'

export interface Coverage {
  /** How many lines of the script can run. */
  lines: number
  /** Those that no case ran, in order. */
  missed: number[]
}

/** Takes the traces of one script. There is no coverage of a script that never started. */
export function coverageOf(traces: readonly Trace[]): Coverage | undefined {
  const runnable = traces[0]?.runnable
  if (!runnable?.length) return undefined
  const ran = new Set(traces.flatMap((trace) => trace.ran))
  return { lines: runnable.length, missed: runnable.filter((line) => !ran.has(line)).sort((a, b) => a - b) }
}
