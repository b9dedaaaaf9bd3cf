import { targetSchema } from '../../crd/target-schema.ts'
import { reviewStories } from '../../fleet/findings/review.ts'
import { reviewChain } from '../../inspect/chain/review-chain.ts'
import { explainFailure } from '../../inspect/explain-failure.ts'
import { sampleObject } from '../../inspect/generate/generate.ts'
import { inspectCustomization } from '../../inspect/inspect-customization.ts'
import { silence, silencesIn } from '../../inspect/silence.ts'
import { type CaseReport, notRun, runCases } from '../../karmada/cases/run.ts'
import type { Context, ScriptFinding } from '../../karmada/context.ts'
import { refusals } from '../../karmada/customization/admission.ts'
import { readCustomizations } from '../../karmada/customization/read.ts'
import { validateManifest } from '../../karmada/customization/validate.ts'
import type { Draft } from '../../karmada/model.ts'
import type { Operation } from '../../karmada/operations.ts'
import { parse } from '../../lua/syntax/parse.ts'
import type { KarmadaWorkspace } from '../../workspace/workspace.ts'
import type { Finding, Review } from '../review.ts'
import { contextOf } from './context.ts'
import { caseFindings, casesNotRun, failureFinding, runPanes } from './given-inputs.ts'
import { type Installed, readInstalled } from './installed.ts'

export interface KarmadaReview extends Review {
  cases: CaseReport
}

/** What a folder knows beyond one workspace. */
export type FromFolder = { installed?: Installed } & Partial<Pick<Context, 'objects'>>

export function admissionFindings(draft: Draft, installed: readonly Draft[]): Finding[] {
  return refusals(draft, installed).map(({ by: _, ...refusal }): Finding => {
    const script = (refusal.id === 'syntax' && refusal.operation && draft.scripts[refusal.operation]) || ''
    const { error } = parse(script)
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

function inScript(draft: Draft, finding: ScriptFinding, page: string): (Finding & ScriptFinding)[] {
  const { id, operation, range } = finding
  const script = draft.scripts[operation] ?? ''
  if (range && silencesIn(script)(id, range.start.line)) return []
  return [
    { ...finding, place: 'script', manual: `${page}#${id}`, silence: range && silence(script, finding) },
  ]
}

/** Operations share inputs and cases share faults, so one cause may be met several times. */
function distinct(findings: Finding[]): Finding[] {
  const keyOf = ({ id, place, operation, range, message }: Finding): string =>
    JSON.stringify(place === 'script' ? [id, operation, range ?? message] : [place, range, message])
  const seen = new Set<string>()
  return findings.filter((finding) => seen.size < seen.add(keyOf(finding)).size)
}

type Examined = Omit<KarmadaReview, 'findings'> & { known: Finding[] }

async function examine(context: Context, workspace: KarmadaWorkspace): Promise<Examined> {
  const { draft, release } = context
  const [own, chain] = [await inspectCustomization(context), await reviewChain(context)]
  const inspected = [...own.findings, ...chain.findings]
  const stories = await reviewStories(context, workspace, inspected, () => sampleObject(context))
  const known = [
    ...inspected.flatMap((finding) => inScript(draft, finding, 'findings.html')),
    ...stories.findings.flatMap((finding) => inScript(draft, finding, 'fleet.html')),
  ]
  const notChecked = [...own.notChecked, ...chain.notChecked, ...stories.notChecked]
  const hasSchema = targetSchema(context.crd, draft.target) !== undefined
  const cases = runCases(workspace.cases, draft, { findings: known, notChecked, hasSchema }, release)
  return { known, notChecked: [...notChecked, ...casesNotRun(workspace, cases)], cases }
}

/** Each further call would take its whole second, and the finding that matters would wait for them all. */
function givenUp({ cases }: KarmadaWorkspace, endless: Operation): Examined {
  const reason = `${endless} runs out of time on its sample`
  return {
    known: [],
    notChecked: [{ id: 'probes-skipped', message: `The probes, test cases and fleet, because ${reason}.` }],
    cases: { verdicts: cases.map(() => notRun(reason)), coverage: {} },
  }
}

/** Admission, conflicts, lints, probes, test cases and the fleet. Every front end gets its problems here. */
export async function review(
  typed: KarmadaWorkspace,
  { installed = readInstalled(typed.installed), objects = [] }: FromFolder = {},
): Promise<KarmadaReview> {
  const context = contextOf(typed, installed, objects)
  const { draft } = context
  const workspace = { ...typed, draft }
  const panes = runPanes(workspace)
  const { known, notChecked, cases } = panes.endless
    ? givenUp(workspace, panes.endless)
    : await examine(context, workspace)
  const findings = distinct([
    ...admissionFindings(draft, context.installed),
    ...sourceFindings(draft),
    ...panes.findings,
    ...[...panes.failures].flatMap(([operation, error]) =>
      failureFinding(draft.scripts[operation] ?? '', operation, error, known),
    ),
    ...caseFindings(workspace, cases, known),
    ...known,
    ...installed.diagnostics.map((diagnostic): Finding => ({ ...diagnostic, place: 'installed' })),
  ])
  if (!installed.drafts) {
    notChecked.push({
      id: 'installed-unknown',
      message: 'Conflicts: the installed customizations are not known.',
    })
  }
  return { findings, notChecked, cases }
}
