import { type Draft, noSamples, type Samples } from '../karmada/model.ts'
import type { Operation } from '../karmada/operations.ts'
import type { Inspection } from './check.ts'
import { byPosition, type Finding, type Report } from './finding.ts'
import { inspectScript } from './inspect-script.ts'

/** Inspects one script of a customization with each of several samples. With none, only the lints run. */
export function inspectCustomization(
  draft: Draft,
  operation: Operation,
  samples: readonly Samples[],
  options: Pick<Inspection, 'schema' | 'release' | 'keepsZero'> = {},
): Report {
  const script = draft.scripts[operation] ?? ''
  const reports = (samples.length > 0 ? samples : [noSamples]).map((each) =>
    inspectScript({ ...options, operation, script, source: draft.source, samples: each }),
  )
  const findings = new Map<string, Finding>()
  for (const finding of reports.flatMap((report) => report.findings)) {
    const place = JSON.stringify([finding.id, finding.range])
    if (!findings.has(place)) findings.set(place, finding)
  }
  return {
    findings: [...findings.values()].sort(byPosition),
    stoppedEarly: reports.some((report) => report.stoppedEarly),
  }
}
