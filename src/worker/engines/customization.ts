import { type Refusal, refusals } from '../../karmada/customization/admission.ts'
import { type ConflictReport, reportConflicts } from '../../karmada/customization/conflict-report.ts'
import { writeEditFile } from '../../karmada/customization/edit-file.ts'
import { exportDraft, withoutBlankScripts } from '../../karmada/customization/export.ts'
import { readInstalled } from '../../karmada/customization/installed.ts'
import type { Draft, TestCase } from '../../karmada/model.ts'
import type { Diagnostic, Unchecked } from '../../text/diagnostic.ts'
import { type Verdict, verdictOf } from '../../text/verdict.ts'

interface AgainstInstalled {
  draft: Draft
  installed: string
  release?: string
}

export interface InstalledReview {
  /** Absent if the installed customizations are not known. */
  report?: ConflictReport
  count: number
  /** In the installed text. */
  diagnostics: Diagnostic[]
  /** What applying the draft would run into. */
  refusals: Refusal[]
  notChecked: Unchecked[]
  verdict: Verdict
}

const UNKNOWN = {
  id: 'installed-unknown',
  message: 'Conflicts depend on the customizations that are installed.',
}

export function reviewInstalled({ draft: typed, installed, release }: AgainstInstalled): InstalledReview {
  const draft = withoutBlankScripts(typed)
  const { drafts, diagnostics, notChecked = [] } = readInstalled(installed)
  const found = drafts ? refusals(draft, drafts, release) : []
  const gaps = drafts ? notChecked : [UNKNOWN]
  return {
    report: drafts && reportConflicts(draft, drafts),
    count: drafts?.length ?? 0,
    diagnostics,
    refusals: found,
    notChecked: gaps,
    verdict: verdictOf({ findings: [...found, ...diagnostics], notChecked: gaps }),
  }
}

export const exportYaml = ({
  draft,
  installed,
}: AgainstInstalled): { yaml: string; refusals: Refusal[] } => ({
  yaml: exportDraft(draft),
  refusals: refusals(withoutBlankScripts(draft), readInstalled(installed).drafts ?? []),
})

export const exportEditFile = (draft: Draft): string => writeEditFile(withoutBlankScripts(draft))

export async function exportZip({
  draft,
  cases,
  crd,
}: {
  draft: Draft
  cases: TestCase[]
  crd: string
}): Promise<Uint8Array> {
  const { repositoryZip } = await import('../../karmada/cases/zip.ts')
  return repositoryZip(draft, cases, crd)
}
