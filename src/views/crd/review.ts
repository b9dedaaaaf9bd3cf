import type { CheckedCrd } from '../../crd/acceptance/check-crd.ts'
import type { CheckedSchema } from '../../crd/acceptance/check-schema.ts'
import { fieldOf } from '../../crd/field-error.ts'
import { crdGaps, objectGaps } from '../../crd/not-checked.ts'
import { withoutServerFields } from '../../crd/object/admit.ts'
import type { RuleRun } from '../../crd/object/rules.ts'
import { type CrdTexts, type Submission, submit } from '../../crd/submit.ts'
import type { ValidationRule } from '../../kube/schema.ts'
import { toYaml } from '../../kube/to-yaml.ts'
import { isError } from '../../text/diagnostic.ts'
import { type DiffLine, lineDiff } from '../../text/line-diff.ts'
import type { Review } from '../review.ts'
import { type CrdFinding, crdFindings, objectFindings } from './findings.ts'
import { outcomeOf, type RuleOutcome } from './rule-outcome.ts'
import { type RuleEntry, reportSchema, type SchemaReport } from './rule-table.ts'

/** How far the three texts get. */
export type Verdict = 'no-crd' | 'unreadable' | 'crd-refused' | 'crd-accepted' | 'refused' | 'stored'

export type RuleRow = RuleEntry & RuleOutcome

/** The rules of one schema. */
export interface RuleTable extends Pick<SchemaReport, 'title' | 'totalCost' | 'oldestRelease'> {
  rows: RuleRow[]
}

/** Everything that the CRD rules view shows, as plain data. */
export interface CrdReview extends Review {
  verdict: Verdict
  isUpdate: boolean
  findings: CrdFinding[]
  /** How many errors the server gives. `findings` may list fewer. */
  errorCount: number
  /** From the object as sent to the object as read back. */
  diff?: DiffLine[]
  /** For the object's version, or for every version when there is no object. */
  tables: RuleTable[]
  /** How kubectl names the resource: `widgets.example.io`. */
  resource?: string
}

function verdictOf({ diagnostics, crds, admission }: Submission): Verdict {
  if (crds.some(({ errors }) => errors.length > 0)) return 'crd-refused'
  if (Object.values(diagnostics).flat().some(isError)) return 'unreadable'
  if (crds.length === 0) return 'no-crd'
  if (!admission) return 'crd-accepted'
  return admission.stored ? 'stored' : 'refused'
}

function tableOf(
  crd: CheckedCrd,
  schema: CheckedSchema,
  { route, admission, object, old }: Submission,
): RuleTable {
  const { title, totalCost, oldestRelease, entries } = reportSchema(crd, schema)
  const runs = new Map<ValidationRule, RuleRun[]>(schema.rules.map(({ rule }) => [rule, []]))
  for (const run of admission?.ruleRuns ?? []) runs.get(run.rule)?.push(run)
  let idle =
    object && !route ? 'The object is of another kind or version.' : 'There is no object to run it on.'
  if (crd.errors.length > 0) idle = 'The server refuses the CRD.'
  const context = {
    admission: route?.schema === schema ? admission : undefined,
    idle,
    isUpdate: old !== undefined,
  }

  const rows = [...entries].map(([rule, entry]): RuleRow => {
    const isTooCostly = rule.errors.length === 0 && entry.costs.some(({ advice }) => advice)
    if (isTooCostly) return { ...entry, status: 'refused', why: 'It costs too much.' }
    return { ...entry, ...outcomeOf(rule, runs.get(rule.rule) ?? [], context) }
  })
  return { title, totalCost, oldestRelease, rows }
}

/** What the API server would do with a CRD and an object, with every finding tied to its place in the texts. */
export function review(texts: CrdTexts): CrdReview {
  const submission = submit(texts)
  const { diagnostics, crds, route, admission, object, old } = submission
  const inputs = ['crd', 'object', 'old'] as const
  const tables = crds.flatMap((crd) => {
    const schemas = route && crd.errors.length === 0 ? [route.schema] : [...new Set(crd.schemas.values())]
    return schemas.filter(({ rules }) => rules.length > 0).map((schema) => tableOf(crd, schema, submission))
  })
  return {
    verdict: verdictOf(submission),
    isUpdate: old !== undefined,
    findings: [
      ...inputs.flatMap((input) => diagnostics[input].map((diagnostic) => ({ ...diagnostic, place: input }))),
      ...crds.flatMap(crdFindings),
      ...objectFindings(submission),
    ],
    notChecked: [...crds.flatMap(crdGaps), ...objectGaps(submission)].map((gap) => ({
      id: 'not-checked',
      message: `${fieldOf(gap)}: ${gap.reason}.`,
    })),
    errorCount: crds.reduce((sum, { errors }) => sum + errors.length, admission?.errors.length ?? 0),
    diff:
      object &&
      admission?.stored &&
      lineDiff(toYaml(withoutServerFields(object.value)), toYaml(admission.stored)),
    tables,
    resource: crds[0]?.source.definition.metadata?.name,
  }
}
