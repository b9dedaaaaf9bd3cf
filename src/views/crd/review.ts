import { type CheckedCrd, checkCrd } from '../../crd/acceptance/check-crd.ts'
import type { CheckedSchema } from '../../crd/acceptance/check-schema.ts'
import { EXPRESSION_COST_LIMIT } from '../../crd/acceptance/cost-limits.ts'
import { fieldOf } from '../../crd/field-error.ts'
import { crdGaps, type Gap, OUT_OF_STEPS, objectGaps } from '../../crd/not-checked.ts'
import { withoutServerFields } from '../../crd/object/admit.ts'
import type { RuleRun } from '../../crd/object/rules.ts'
import type { RequestKind, Sent } from '../../crd/send.ts'
import { type CrdTexts, type Submission, submit } from '../../crd/submit.ts'
import { titleOf } from '../../kube/objects.ts'
import type { ValidationRule } from '../../kube/schema.ts'
import type { SourceDocument } from '../../kube/source-document.ts'
import { toYaml } from '../../kube/to-yaml.ts'
import { isError, type Unchecked } from '../../text/diagnostic.ts'
import { type DiffLine, lineDiff } from '../../text/line-diff.ts'
import type { Review } from '../review.ts'
import { type CrdFinding, crdFindings, MAX_LISTED, objectFindings } from './findings.ts'
import { ruleFaults } from './rule-faults.ts'
import { outcomeOf, type RuleOutcome } from './rule-outcome.ts'
import { type RuleEntry, reportSchema, type SchemaReport } from './rule-table.ts'

/** How far the three texts get. With several CRDs or objects, the worst of them. */
export type CrdVerdict = 'no-crd' | 'unreadable' | 'crd-refused' | 'crd-accepted' | 'refused' | 'stored'

export type RuleRow = RuleEntry & RuleOutcome

/** The rules of one schema. */
export interface RuleTable
  extends Pick<SchemaReport, 'title' | 'totalCost' | 'totalAdvice' | 'oldestRelease'> {
  rows: RuleRow[]
}

export interface StoredObject {
  title: string
  /** From the object as sent to the object as read back. */
  diff: DiffLine[]
}

/** Everything that the CRD rules view shows, as plain data. */
export interface CrdReview extends Review {
  findings: CrdFinding[]
  verdict: CrdVerdict
  request: RequestKind
  /** What the verdict covers. `errors` counts the server's, of which `findings` may list fewer. */
  counts: Record<'crds' | 'refusedCrds' | 'objects' | 'refusedObjects' | 'errors', number>
  /** The first of the accepted objects. */
  stored: StoredObject[]
  /** For the objects' versions, or for every version of a CRD that has no object. */
  tables: RuleTable[]
  /** How kubectl names the resource: `widgets.example.io`. */
  resource?: string
}

interface Remarks {
  findings: CrdFinding[]
  /** The rules that the search for faults could not settle. */
  unsearched: Gap[]
  unused: Unchecked[]
}

const MAX_SHOWN_OBJECTS = 20

const inputs = ['crd', 'object', 'old'] as const

function verdictOf({ diagnostics }: Submission, counts: CrdReview['counts']): CrdVerdict {
  if (counts.refusedCrds > 0) return 'crd-refused'
  if (Object.values(diagnostics).flat().some(isError)) return 'unreadable'
  if (counts.crds === 0) return 'no-crd'
  if (counts.objects === 0) return 'crd-accepted'
  return counts.refusedObjects > 0 ? 'refused' : 'stored'
}

function tableOf(crd: CheckedCrd, schema: CheckedSchema, all: Sent[]): RuleTable {
  const { entries, editor: _, ...summary } = reportSchema(crd, schema)
  const sent = all.filter(({ route, admission }) => admission && route?.schema === schema)
  const runs = new Map<ValidationRule, RuleRun[]>(schema.rules.map(({ rule }) => [rule, []]))
  for (const run of sent.flatMap(({ admission }) => admission?.ruleRuns ?? [])) runs.get(run.rule)?.push(run)
  let idle = all.some(({ route }) => !route)
    ? 'The object is of another kind or version.'
    : 'There is no object to run it on.'
  if (crd.errors.length > 0) idle = 'The server refuses the CRD.'

  const rows = [...entries].map(([rule, entry]): RuleRow => {
    const isTooCostly =
      rule.errors.length === 0 && entry.costs.some(({ cost }) => cost > EXPRESSION_COST_LIMIT)
    if (isTooCostly) return { ...entry, status: 'refused', why: 'It costs too much.' }
    return { ...entry, ...outcomeOf(rule, runs.get(rule.rule) ?? [], { sent, idle }) }
  })
  return { ...summary, rows }
}

function tablesOf(crd: CheckedCrd, sent: Sent[]): RuleTable[] {
  const used = sent.flatMap(({ route, admission }) => (admission && route?.crd === crd ? route.schema : []))
  const schemas = [...new Set(used.length > 0 ? used : crd.schemas.values())]
  return schemas.filter(({ rules }) => rules.length > 0).map((schema) => tableOf(crd, schema, sent))
}

export const uncheckedPart = (gap: Gap): Unchecked => ({
  id: 'not-evaluated',
  message: `${gap.place.field ? `${fieldOf(gap)}: ` : ''}${gap.reason}.`,
})

function unreachedPart([first, ...rest]: SourceDocument[]): Unchecked[] {
  const more = rest.length > 0 ? ` and ${rest.length} more` : ''
  return first ? [{ id: 'not-evaluated', message: `${titleOf(first.value)}${more}: ${OUT_OF_STEPS}.` }] : []
}

const inputNames = { crd: 'Beside the CRD', object: 'Among the objects', old: 'Among the old objects' }

/** Errors first. Then what is about the object, which the user is asking about, before what is about the CRD. */
function rankOf({ severity, place, fix }: CrdFinding): number {
  if (severity === 'error') return fix ? 0 : 1
  return (place === 'crd' ? 4 : 2) + (severity === 'info' ? 1 : 0)
}

/** What the page and the library both say of a submission. */
export function remarksOn({ crds: sources, diagnostics, sent, unused }: Submission): Remarks {
  const crds = sources.map(checkCrd)
  const effort = { steps: 0 }
  const searches = new Map(crds.map((crd) => [crd, ruleFaults(crd, sent, effort)]))
  const findings = inputs.flatMap((place) =>
    diagnostics[place].map((diagnostic): CrdFinding => ({ ...diagnostic, place })),
  )
  // What is refused comes first, so that the limit on the list never hides why.
  const refusedFirst = <T>(items: T[], errorsOf: (item: T) => unknown[] | undefined): T[] =>
    items.toSorted((a, b) => Number(!errorsOf(a)?.length) - Number(!errorsOf(b)?.length))
  for (const crd of refusedFirst(crds, ({ errors }) => errors)) {
    if (findings.length < MAX_LISTED)
      findings.push(...crdFindings(crd), ...(searches.get(crd)?.findings ?? []))
  }
  const room = findings.length + MAX_LISTED
  for (const each of refusedFirst(sent, ({ admission }) => admission?.errors)) {
    const object = sent.length > 1 ? titleOf(each.object.value) : undefined
    if (findings.length < room)
      findings.push(...objectFindings(each).map((finding) => ({ ...finding, object })))
  }
  return {
    findings: findings.toSorted((a, b) => rankOf(a) - rankOf(b)),
    unsearched: [...searches.values()].flatMap(({ gaps }) => gaps),
    unused: inputs.flatMap((input) =>
      unused[input].map(({ id, message }) => ({ id, message: `${inputNames[input]}, ${message}` })),
    ),
  }
}

/** What the API server would do with CRDs and objects, with every finding tied to its place in the texts. */
export function review(workspace: CrdTexts): CrdReview {
  const submission = submit(workspace)
  const { sent, unreached } = submission
  const { findings, unsearched, unused } = remarksOn(submission)
  const crds = submission.crds.map(checkCrd)
  const admissions = sent.flatMap(({ admission }) => admission ?? [])
  const counts = {
    crds: crds.length,
    refusedCrds: crds.filter(({ errors }) => errors.length > 0).length,
    objects: admissions.length,
    refusedObjects: admissions.filter(({ stored }) => !stored).length,
    errors: [...crds, ...admissions].reduce((sum, { errors }) => sum + errors.length, 0),
  }
  return {
    verdict: verdictOf(submission, counts),
    request: workspace.request ?? (sent.some(({ old }) => old) ? 'update' : 'create'),
    counts,
    findings,
    notChecked: [
      ...unused,
      ...[...sent.flatMap(objectGaps), ...crds.flatMap(crdGaps), ...unsearched]
        .slice(0, MAX_LISTED)
        .map(uncheckedPart),
      ...unreachedPart(unreached),
    ],
    stored: sent
      .filter(({ admission }) => admission?.stored)
      .slice(0, MAX_SHOWN_OBJECTS)
      .map(({ object: { value }, admission }) => ({
        title: titleOf(value),
        diff: lineDiff(toYaml(withoutServerFields(value)), toYaml(admission?.stored)),
      })),
    tables: crds.flatMap((crd) => tablesOf(crd, sent)),
    resource: (sent[0]?.route?.crd ?? crds[0])?.source.definition.metadata?.name,
  }
}
