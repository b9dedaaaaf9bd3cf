import { type Refusal, refusals } from '../../karmada/customization/admission.ts'
import { type ConflictReport, reportConflicts } from '../../karmada/customization/conflict-report.ts'
import { writeEditFile } from '../../karmada/customization/edit-file.ts'
import { exportDraft, withoutBlankScripts } from '../../karmada/customization/export.ts'
import type { Draft, TestCase } from '../../karmada/model.ts'
import type { Diagnostic } from '../../text/diagnostic.ts'
import { readInstalled } from '../../views/karmada/installed.ts'

interface AgainstInstalled {
  draft: Draft
  installed: string
}

export interface InstalledReview {
  /** Absent if the installed customizations are not known. */
  report?: ConflictReport
  count: number
  /** In the installed text. */
  diagnostics: Diagnostic[]
}

export function reviewInstalled({ draft, installed }: AgainstInstalled): InstalledReview {
  const { drafts, diagnostics } = readInstalled(installed)
  const report = drafts && reportConflicts(withoutBlankScripts(draft), drafts)
  return { report, count: drafts?.length ?? 0, diagnostics }
}

export const exportYaml = ({
  draft,
  installed,
}: AgainstInstalled): { yaml: string; refusals: Refusal[] } => ({
  yaml: exportDraft(draft),
  refusals: refusals(withoutBlankScripts(draft), readInstalled(installed).drafts ?? []),
})

export const exportEditFile = (draft: Draft): string => writeEditFile(withoutBlankScripts(draft))

export async function exportZip({ draft, cases }: { draft: Draft; cases: TestCase[] }): Promise<Uint8Array> {
  const { repositoryZip } = await import('../../karmada/cases/zip.ts')
  return repositoryZip(draft, cases)
}
