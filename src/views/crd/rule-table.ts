import { type Need, oldestRelease } from '../../cel/releases.ts'
import type { CheckedCrd } from '../../crd/acceptance/check-crd.ts'
import type { CheckedSchema } from '../../crd/acceptance/check-schema.ts'
import type { CompiledRule } from '../../crd/acceptance/compile-rules.ts'
import { costOf, type Expression, totalCost } from '../../crd/acceptance/rule-cost.ts'
import { markOf } from '../../crd/advice/locate.ts'
import type { ValidationRule } from '../../kube/schema.ts'
import { oncePer } from '../../text/collections.ts'
import type { Range } from '../../text/positions.ts'
import { type CostAdvice, costAdviceFor, totalCostAdviceFor } from './cost-fixes.ts'
import { SchemaEditor } from './schema-editor.ts'

/** What can be said of a rule from the CRD alone. */
export interface RuleEntry {
  /** The field of an object that it applies to: `spec.flavors[*].name`. */
  path: string
  rule: string
  range: Range
  /** The estimates of the rule and its message expression, as far as they compile. */
  costs: { kind: Expression['kind']; cost: number; advice?: CostAdvice }[]
}

export interface SchemaReport {
  /** The kind and the versions that have this schema. */
  title: string
  entries: Map<CompiledRule, RuleEntry>
  totalCost: number
  totalAdvice?: CostAdvice
  /** Known once every rule compiles. */
  oldestRelease?: { release: string; because?: string }
  editor: SchemaEditor
}

/** Fields of a rule entry that came later than rules did. An older server prunes or refuses them. */
const entryNeeds: [keyof ValidationRule, number][] = [
  ['messageExpression', 27],
  ['reason', 28],
  ['fieldPath', 28],
  ['optionalOldSelf', 30],
]

const needsOf = ({ rule, expressions }: CompiledRule): Need[] => [
  ...expressions.flatMap(({ program }) => program.needs),
  ...entryNeeds.flatMap(([feature, minor]) => (rule[feature] ? [{ feature, minor, atOnce: true }] : [])),
]

const reportOn = oncePer((schema: CheckedSchema, crd: CheckedCrd) => createReport(crd, schema))

export const reportSchema = (crd: CheckedCrd, schema: CheckedSchema): SchemaReport => reportOn(schema, crd)

function createReport(crd: CheckedCrd, checked: CheckedSchema): SchemaReport {
  const { source, schemas } = crd
  const { names, versions = [] } = source.definition.spec ?? {}
  const users = versions.filter((version) => schemas.get(version) === checked)
  const editor = new SchemaEditor(crd, checked)
  const expressions = checked.rules.flatMap((rule) => rule.expressions)
  const totalAdvice = totalCostAdviceFor(expressions, editor)

  const entryOf = ({ rule, site, place, expressions }: CompiledRule): RuleEntry => ({
    path: editor.nameOf(site.schema),
    rule: rule.rule?.trim() ?? '',
    range: markOf(source.document, [...place.path, 'rule']),
    costs: expressions.map((expression) => ({
      kind: expression.kind,
      cost: costOf(expression),
      advice: costAdviceFor(expression, editor),
    })),
  })

  const allCompile = checked.rules.every((rule) => rule.expressions.length > 0 && rule.errors.length === 0)
  const { minor, because } = oldestRelease(checked.rules.flatMap(needsOf))
  return {
    title: `${names?.kind ?? ''} ${users.map(({ name }) => name).join(', ')}`,
    entries: new Map(checked.rules.map((rule) => [rule, entryOf(rule)])),
    totalCost: totalCost(expressions),
    oldestRelease: allCompile ? { release: `1.${minor}`, because: because?.feature } : undefined,
    totalAdvice,
    editor,
  }
}
