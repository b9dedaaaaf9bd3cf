import { type Refusal, refusals } from '../../karmada/customization/admission.ts'
import { type ConflictReport, reportConflicts } from '../../karmada/customization/conflict-report.ts'
import { exportDraft } from '../../karmada/customization/export.ts'
import { readCustomizations, toDraft } from '../../karmada/customization/read.ts'
import type { Draft, TestCase } from '../../karmada/model.ts'
import { type Diagnostic, isError } from '../../text/diagnostic.ts'

export { writeEditFile } from '../../karmada/customization/edit-file.ts'

interface AgainstInstalled {
  draft: Draft
  installed: string
}

export interface InstalledReview {
  /** Absent if the installed text has an error: part of it would give a wrong answer. */
  report?: ConflictReport
  count: number
  /** In the installed text. */
  diagnostics: Diagnostic[]
}

export function reviewInstalled({ draft, installed }: AgainstInstalled): InstalledReview {
  const { customizations, diagnostics } = readCustomizations(installed)
  const drafts = customizations.map(toDraft)
  const report = diagnostics.some(isError) ? undefined : reportConflicts(draft, drafts)
  return { report, count: drafts.length, diagnostics }
}

export const exportYaml = ({
  draft,
  installed,
}: AgainstInstalled): { yaml: string; refusals: Refusal[] } => ({
  yaml: exportDraft(draft),
  refusals: refusals(draft, readCustomizations(installed).customizations),
})

export async function exportZip({ draft, cases }: { draft: Draft; cases: TestCase[] }): Promise<Uint8Array> {
  const { repositoryZip } = await import('../../karmada/cases/zip.ts')
  return repositoryZip(draft, cases)
}
