import { type Need, oldestRelease } from '../../cel/releases.ts'
import type { CheckedCrd } from '../../crd/acceptance/check-crd.ts'
import type { CheckedSchema } from '../../crd/acceptance/check-schema.ts'
import type { CompiledRule } from '../../crd/acceptance/compile-rules.ts'
import { EXPRESSION_COST_LIMIT, SCHEMA_COST_LIMIT } from '../../crd/acceptance/cost-limits.ts'
import {
  contributors,
  costOf,
  type Expression,
  sizeKeywordOf,
  totalCost,
} from '../../crd/acceptance/rule-cost.ts'
import { adviseOnCost, type Remedy } from '../../crd/advice/cost-advice.ts'
import { markOf } from '../../crd/advice/locate.ts'
import { pathsOf } from '../../crd/schema-tree.ts'
import type { Path } from '../../kube/json.ts'
import type { Schema, ValidationRule } from '../../kube/schema.ts'
import type { Fix } from '../../text/diagnostic.ts'
import type { Range } from '../../text/positions.ts'

interface CostAdvice {
  /** Which limits are missing, as a sentence. */
  text: string
  /** Each one is enough, and sets the largest value that fits. */
  fixes: Fix[]
}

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
  /** Known once every rule compiles. */
  oldestRelease?: { release: string; because?: string }
  /** Every node's path from the root of the schema. */
  paths: Map<Schema, Path>
}

/** From a path in a schema, such as properties, spec, items, to the fields it describes. */
function objectPathOf(schemaPath: Readonly<Path>): string {
  let text = ''
  for (let index = 0; index < schemaPath.length; index++) {
    const keyword = schemaPath[index]
    if (keyword === 'properties') text += `${text && '.'}${schemaPath[++index]}`
    else if (keyword === 'items' || keyword === 'additionalProperties') text += '[*]'
  }
  return text || '(root)'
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

const inWords = (items: string[]): string => new Intl.ListFormat('en-GB').format(items)

const reports = new WeakMap<CheckedSchema, SchemaReport>()

export function reportSchema(crd: CheckedCrd, schema: CheckedSchema): SchemaReport {
  const report = reports.get(schema) ?? createReport(crd, schema)
  reports.set(schema, report)
  return report
}

function createReport({ source, schemas }: CheckedCrd, checked: CheckedSchema): SchemaReport {
  const { names, versions = [] } = source.definition.spec ?? {}
  const users = versions.filter((version) => schemas.get(version) === checked)
  const paths = pathsOf(checked.schema)
  const expressions = checked.rules.flatMap((rule) => rule.expressions)
  const nameOf = (node: Schema): string => objectPathOf(paths.get(node) ?? [])

  /** Versions that share a schema each get the change. */
  function fixOf({ nodes, limit }: Remedy): Fix {
    const sets = users.flatMap((version) => {
      const root = ['spec', 'versions', versions.indexOf(version), 'schema', 'openAPIV3Schema']
      return nodes.map((node) => ({
        path: [...root, ...(paths.get(node) ?? []), sizeKeywordOf(node)],
        value: limit,
      }))
    })
    const changes = nodes.map((node) => `${sizeKeywordOf(node)}: ${limit} on ${nameOf(node)}`)
    return { title: `Set ${inWords(changes)}`, edits: source.document.editsFor(sets) }
  }

  // What the sum would still be over by once every single expression fits.
  const excess =
    expressions.reduce((sum, expression) => sum + Math.min(costOf(expression), EXPRESSION_COST_LIMIT), 0) -
    SCHEMA_COST_LIMIT
  const sharers = excess > 0 ? contributors(expressions) : []

  function adviceFor(expression: Expression, cost: number): CostAdvice | undefined {
    const budget = Math.min(cost, EXPRESSION_COST_LIMIT) - (sharers.includes(expression) ? excess : 0)
    if (cost <= budget) return undefined
    const { missing, remedies } = adviseOnCost(expression, budget, paths.keys())
    const lacks = missing.map((node) => `${nameOf(node)} has no ${sizeKeywordOf(node)}`)
    const sentences = [
      lacks.length > 0 ? `${inWords(lacks)}.` : 'No limit is missing.',
      remedies.length > 0 ? [] : 'No limit makes it fit, so the expression has to change.',
    ]
    return { text: sentences.flat().join(' '), fixes: remedies.map(fixOf) }
  }

  const entryOf = ({ rule, site, place, expressions }: CompiledRule): RuleEntry => ({
    path: nameOf(site.schema),
    rule: rule.rule?.trim() ?? '',
    range: markOf(source.document, [...place.path, 'rule']),
    costs: expressions.map((expression) => {
      const cost = costOf(expression)
      return { kind: expression.kind, cost, advice: adviceFor(expression, cost) }
    }),
  })

  const allCompile = checked.rules.every((rule) => rule.expressions.length > 0 && rule.errors.length === 0)
  const { minor, because } = oldestRelease(checked.rules.flatMap(needsOf))
  return {
    title: `${names?.kind ?? ''} ${users.map(({ name }) => name).join(', ')}`,
    entries: new Map(checked.rules.map((rule) => [rule, entryOf(rule)])),
    totalCost: totalCost(expressions),
    oldestRelease: allCompile ? { release: `1.${minor}`, because: because?.feature } : undefined,
    paths,
  }
}
