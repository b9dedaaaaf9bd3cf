import { targetSchema } from '../../crd/target-schema.ts'
import { examine } from '../../inspect/examine.ts'
import { explainFailure } from '../../inspect/explain-failure.ts'
import { silence } from '../../inspect/silence.ts'
import { type CaseReport, notRun, runCases } from '../../karmada/cases/run.ts'
import type { Context, Examination, ScriptFinding } from '../../karmada/context.ts'
import { refusals } from '../../karmada/customization/admission.ts'
import { type Installed, readInstalled } from '../../karmada/customization/installed.ts'
import { readCustomizations } from '../../karmada/customization/read.ts'
import { validateManifest } from '../../karmada/customization/validate.ts'
import { dialectOf } from '../../karmada/dialect.ts'
import type { Draft } from '../../karmada/model.ts'
import { readInput } from '../../kube/input.ts'
import { parse } from '../../lua/syntax/parse.ts'
import { describeDiagnostic } from '../../text/diagnostic.ts'
import { findingIds } from '../../text/finding-ids.ts'
import type { KarmadaWorkspace } from '../../workspace/workspace.ts'
import { crdRole } from '../given-files.ts'
import type { Finding, Review } from '../review.ts'
import { contextOf } from './context.ts'
import { caseFindings, casesNotRun, failureFinding, runPanes } from './given-inputs.ts'

export interface KarmadaReview extends Review {
  cases: CaseReport
}

/** What a folder knows beyond one workspace. */
export type FromFolder = {
  installed?: Installed
  /** Runs all test cases, however many there are. The page stops before its Worker's watchdog would. */
  everyCase?: boolean
} & Partial<Pick<Context, 'objects' | 'withoutFixes'>>

export function admissionFindings(draft: Draft, installed: readonly Draft[], release?: string): Finding[] {
  return refusals(draft, installed, release).map(({ by: _, ...refusal }): Finding => {
    const script = (refusal.id === 'syntax' && refusal.operation && draft.scripts[refusal.operation]) || ''
    const { error } = parse(script, dialectOf(release))
    if (!error) return { ...refusal, place: 'customization' }
    return { ...refusal, ...explainFailure(script, { ...error, stage: 'syntax' }), place: 'script' }
  })
}

/** Export keeps the rest of an imported file, so what `kubectl apply` would refuse there counts too. */
function sourceFindings({ source = '' }: Draft): Finding[] {
  const { customizations, diagnostics } = readCustomizations(source)
  return [...diagnostics, ...customizations.flatMap(validateManifest)]
    .filter(({ id }) => id === 'unknown-field' || id === 'invalid-label')
    .map(({ id, message }) => ({ id, message, severity: 'error', place: 'customization' }))
}

function inScript({ scripts }: Draft, finding: ScriptFinding): Finding & ScriptFinding {
  const page = findingIds.fleet.some((id) => id === finding.id) ? 'fleet' : 'findings'
  const script = scripts[finding.operation] ?? ''
  return {
    ...finding,
    place: 'script',
    manual: `${page}.html#${finding.id}`,
    silence: silence(script, finding),
  }
}

/** Operations share inputs and cases share faults, so one cause may be met several times. */
function distinct(findings: Finding[]): Finding[] {
  const keyOf = ({ id, place, operation, range, message }: Finding): string =>
    JSON.stringify(place === 'script' ? [id, operation, range ?? message] : [place, range, message])
  const seen = new Set<string>()
  return findings.filter((finding) => seen.size < seen.add(keyOf(finding)).size)
}

/** Each further call would take its whole second, and the finding that matters would wait for them all. */
const givenUp = (reason: string): Examination => ({
  findings: [],
  notChecked: [{ id: 'probes-skipped', message: `The laws and the fleet, because ${reason}.` }],
})

function unusedCrd(text: string): Review['notChecked'] {
  const { diagnostics, isEmpty } = readInput(text, { crds: crdRole })
  const cause = diagnostics[0]
    ? `cannot be read: ${describeDiagnostic(diagnostics[0])}`
    : 'does not define the target.'
  return isEmpty ? [] : [{ id: 'crd-unused', message: `No schema was used, because the CRD ${cause}` }]
}

/** Admission, conflicts, lints, laws and test cases. Every front end gets its problems here. */
export async function review(
  typed: KarmadaWorkspace,
  { installed = readInstalled(typed.installed), objects = [], everyCase, withoutFixes }: FromFolder = {},
): Promise<KarmadaReview> {
  const context = { ...contextOf(typed, installed, objects), withoutFixes }
  const { draft, release } = context
  const workspace = { ...typed, draft }
  const panes = runPanes(workspace)
  const endless = panes.endless && `${panes.endless} runs out of time on its sample`
  const examined = endless ? givenUp(endless) : await examine(context, { fleet: workspace.fleet })
  const known = examined.findings.map((finding) => inScript(draft, finding))
  const hasSchema = targetSchema(context.crd, draft.target) !== undefined
  const cases =
    endless && !everyCase
      ? { verdicts: workspace.cases.map(() => notRun(endless)), coverage: {} }
      : runCases(workspace.cases, draft, { ...examined, hasSchema }, release, everyCase)

  const findings = distinct([
    ...admissionFindings(draft, context.installed, release),
    ...sourceFindings(draft),
    ...panes.findings,
    ...[...panes.failures].flatMap(([operation, error]) =>
      failureFinding(draft.scripts[operation] ?? '', operation, error, known),
    ),
    ...caseFindings(workspace, cases, known),
    ...known,
    ...installed.diagnostics.map((diagnostic): Finding => ({ ...diagnostic, place: 'installed' })),
  ])
  const unknown = {
    id: 'installed-unknown',
    message: 'Conflicts: the installed customizations are not known.',
  }
  const notChecked = [
    ...examined.notChecked,
    ...casesNotRun(workspace, cases),
    ...(hasSchema ? [] : unusedCrd(context.crd)),
    ...(installed.drafts ? (installed.notChecked ?? []) : [unknown]),
  ]
  return { findings, notChecked, cases }
}
