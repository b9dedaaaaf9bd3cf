import type { ReactNode } from 'react'
import type { Refusal } from '../../karmada/customization/admission.ts'
import { isError } from '../../text/diagnostic.ts'
import { counted } from '../../text/words.ts'
import type { Finding } from '../../views/review.ts'
import type { Workspace } from '../../workspace/workspace.ts'
import { Callout } from '../controls/messages/callout.tsx'
import { NotChecked } from '../controls/messages/not-checked.tsx'
import { Prose } from '../controls/messages/prose.tsx'
import { usePaged } from '../controls/paged.tsx'
import { useEngine } from '../store/answers.ts'

interface ExportChecksProps {
  workspace: Workspace
  /** Refusals that the dialog already gives in the server's words. */
  said?: Pick<Finding, 'id' | 'operation'>[]
}

const subjectOf = ({ place, operation }: Finding): string =>
  place === 'installed' ? 'Installed customizations: ' : operation ? `${operation}: ` : ''

export function Refusals({ refusals }: { refusals: Refusal[] }): ReactNode {
  return refusals.map(({ by, severity, message }) => (
    <Callout key={message} kind={severity}>
      {severity === 'error' && <strong>The {by} would refuse this: </strong>}
      <Prose text={message} />
    </Callout>
  ))
}

const isGivenInFull = (finding: Finding): boolean => isError(finding) || finding.id === 'case-failed'

/** The review's errors and failing cases in full, its other warnings by number, and what it did not check. */
export function ExportChecks({ workspace, said = [] }: ExportChecksProps): ReactNode {
  const { value, failure, stale } = useEngine('report', 'review', workspace, { background: true })
  const findings = (value?.findings ?? []).filter(
    (finding) =>
      !said.some(
        ({ id, operation }) => operation === finding.operation && (id === finding.id || id === 'syntax'),
      ),
  )
  const { shown, more } = usePaged(findings.filter(isGivenInFull), 3)
  if (stale)
    return (
      <div aria-busy>
        <Callout kind="pending">Checking.</Callout>
      </div>
    )
  const warnings = findings.filter(
    (finding) => finding.severity === 'warning' && !isGivenInFull(finding),
  ).length
  return (
    <>
      {shown.map((finding, index) => (
        <Callout key={index} kind={finding.severity} text={subjectOf(finding) + finding.message} />
      ))}
      {more}
      {warnings > 0 && <Callout kind="warning">Problems lists {counted(warnings, 'warning')}.</Callout>}
      <NotChecked title="Not checked." notChecked={value?.notChecked ?? [{ message: failure ?? '' }]} />
    </>
  )
}
