import type { Compilation } from '../../cel/compile.ts'
import { compileMessageExpression, compileRule, isTypeable } from '../../cel/rule.ts'
import type { ValidationRule } from '../../kube/schema.ts'
import { type FieldError, fieldError, invalid, type Place } from '../field-error.ts'
import { goStruct } from '../go-json.ts'
import { RULES, rulesOf } from '../schema-tree.ts'
import type { CostSite, Expression } from './rule-cost.ts'

export interface CompileError extends FieldError {
  /** What the compiler said, without the copy of the rule that the server puts before it. */
  compiler?: Extract<Compilation, { status: 'refused' }>
}

/** One entry of x-kubernetes-validations, and how far it got. */
export interface CompiledRule {
  rule: ValidationRule
  site: CostSite
  place: Place
  /** The rule, then its message expression, as far as they compile. */
  expressions: Expression[]
  errors: CompileError[]
  /** Why Rulepad cannot tell whether the server would compile it. */
  notChecked?: string
}

/** The server prints the entry as its internal struct, which has no JSON names. */
const entryText = (entry: ValidationRule): string =>
  goStruct({
    Rule: entry.rule ?? '',
    Message: entry.message ?? '',
    MessageExpression: entry.messageExpression ?? '',
    Reason: entry.reason,
    FieldPath: entry.fieldPath ?? '',
    OptionalOldSelf: entry.optionalOldSelf,
  })

/** The rules of a node, not yet compiled. */
export const listRules = (site: CostSite, nodePlace: Place): CompiledRule[] =>
  rulesOf(site.schema).map((rule, index) => {
    return { rule, site, place: nodePlace.child(RULES).at(index), expressions: [], errors: [] }
  })

/** `unpaired` is the outermost list around the node whose items have no old values. */
export function compileRules(site: CostSite, nodePlace: Place, unpaired?: Place): CompiledRule[] {
  const rules = listRules(site, nodePlace)
  if (rules.length === 0 || isTypeable(site.schema, site.isResource))
    return rules.map((rule) => compile(rule, unpaired))
  const detail = `internal error: failed to construct type information for ${RULES} rules: unable to convert structural schema to CEL declarations`
  return rules.map((rule) => ({ ...rule, errors: [fieldError(nodePlace.child(RULES), 'Internal', detail)] }))
}

function compile(entry: CompiledRule, unpaired?: Place): CompiledRule {
  const { rule, site } = entry
  const result: CompiledRule = { ...entry, expressions: [], errors: [] }
  const ruleSite = { schema: site.schema, isResource: site.isResource, optionalOldSelf: rule.optionalOldSelf }

  function record(kind: Expression['kind'], compiled: Compilation): void {
    const place = entry.place.child(kind)
    if (compiled.status === 'compiled')
      result.expressions.push({ kind, program: compiled.program, site, place })
    else if (compiled.status === 'not-checked') result.notChecked = compiled.reason
    else
      result.errors.push({
        ...fieldError(place, 'Invalid', entryText(rule), compiled.message),
        compiler: compiled,
      })
  }

  const compiled = compileRule(rule.rule ?? '', ruleSite)
  record('rule', compiled)
  if (compiled.status === 'not-checked') return result
  if (compiled.status === 'compiled' && rule.messageExpression)
    record('messageExpression', compileMessageExpression(rule.messageExpression, ruleSite))

  const usesOldSelf = compiled.status === 'compiled' && compiled.program.names.has('oldSelf')
  if (usesOldSelf && unpaired) {
    const detail = `oldSelf cannot be used on the uncorrelatable portion of the schema within ${unpaired.field}`
    result.errors.push(invalid(entry.place.child('rule'), rule.rule, detail))
  }
  if (!usesOldSelf && rule.optionalOldSelf !== undefined) {
    const detail = 'may not be set if oldSelf is not used in rule'
    result.errors.push(invalid(entry.place.child('optionalOldSelf'), rule.optionalOldSelf, detail))
  }
  return result
}
