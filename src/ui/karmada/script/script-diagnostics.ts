import type { Findings, ShownFinding } from '../../../worker/engines/inspect.ts'
import type { OperationRun } from '../../../worker/engines/karmada.ts'
import { manualUrl } from '../../controls/manual-link.tsx'
import type { Answer } from '../../store/answers.ts'

export type ScriptDiagnostic = ShownFinding & { manual?: string }

/** A script's error and findings. A rejected return value is both, and is listed once, as the finding. */
export function listDiagnostics(run: OperationRun | undefined, findings: ShownFinding[]): ScriptDiagnostic[] {
  const error = run?.error
  const [karmadasWords = ''] = error?.message.split('\n') ?? []
  const linked = findings.map((finding) =>
    finding.entry ? { ...finding, manual: manualUrl(finding.entry) } : finding,
  )
  return error && !findings.some(({ message }) => message.includes(karmadasWords))
    ? [error, ...linked]
    : linked
}

/** For the editor, where the positions of stale findings would be wrong. */
export const scriptDiagnostics = (
  run: OperationRun | undefined,
  { value, stale }: Answer<Findings>,
): ScriptDiagnostic[] => listDiagnostics(run, stale ? [] : (value?.findings ?? []))
