import { definedTargets, targetSchema } from '../../crd/target-schema.ts'
import { readSamples } from '../../karmada/inputs/samples.ts'
import type { Target } from '../../karmada/model.ts'
import { runScript } from '../../karmada/run.ts'
import { readDocuments } from '../../kube/documents.ts'
import type { Diagnostic } from '../../text/diagnostic.ts'
import type { RunRequest } from './karmada.ts'

/** Tracing slows a script, so it has a run of its own, and gives up early on a slow one. */
const MAX_TRACED_STEPS = 1_000_000

export function traceOperation({ operation, script, samples, release }: RunRequest): {
  notes: { line: number; text: string; brief: string }[]
  dimmed: number[]
} {
  const { args } = readSamples(operation, samples)
  const run = args && runScript(operation, script, args, { trace: true, maxSteps: MAX_TRACED_STEPS, release })
  if (!run?.trace || run.error?.timedOut) return { notes: [], dimmed: [] }
  const { trace } = run
  const notes = new Map<number, { text: string; brief: string }>()
  for (const { line, name, value, holds, times } of trace.assigned) {
    // A whole object says nothing that its input pane does not, and a module says nothing at all.
    if (name === '_' || holds === 'object' || holds === 'module') continue
    const text = `${name === 'return' ? '→' : `${name} =`} ${value}${times > 1 ? ` (last of ${times})` : ''}`
    const earlier = notes.get(line)?.text
    const whole = earlier ? `${earlier}, ${text}` : text
    notes.set(line, { text: whole, brief: earlier ? whole : value })
  }
  const ran = new Set(trace.ran)
  return {
    notes: [...notes].map(([line, note]) => ({ line, ...note })),
    dimmed: trace.runnable.filter((line) => !ran.has(line)),
  }
}

export const describeCrd = ({
  crd,
  target,
}: {
  crd: string
  target: Target
}): {
  diagnostics: Diagnostic[]
  defined: Target[]
  definesTarget: boolean
} => ({
  diagnostics: readDocuments(crd).diagnostics,
  defined: definedTargets(crd),
  definesTarget: targetSchema(crd, target) !== undefined,
})

export { suggestCases, suggestSamples } from '../../views/karmada/suggestions.ts'
