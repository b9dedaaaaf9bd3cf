import { compileMessageExpression, compileRule, isTypeable, type RuleSite, runRule } from '../../cel/rule.ts'
import { type Effort, isSpent } from '../../cel/runtime/meter.ts'
import { withResourceFields } from '../../cel/schema/schema-types.ts'
import { goQuote } from '../../kube/go-text.ts'
import type { Json } from '../../kube/json.ts'
import { childOf, type Schema, type ValidationRule } from '../../kube/schema.ts'
import { duplicate, type FieldError, forbidden, invalid, type Place, required } from '../field-error.ts'
import { isEmbedded } from '../prune.ts'
import { containsRules, RULES, rulesOf } from '../schema-tree.ts'
import { followFieldPath } from './field-path.ts'
import type { Pair } from './pair.ts'
import { childrenOf, type Node } from './walk.ts'

const COST_BUDGET = 10_000_000
const MAX_MESSAGE_BYTES = 5 * 1024
const OVER_CALL_LIMIT = 'operation cancelled: actual cost limit exceeded'
const NO_FURTHER_RULES = 'no further validation rules will be run'

/** Why a `messageExpression` gave no message. Unless `isKnown`, the server's might. */
interface Fallback {
  reason: string
  isKnown: boolean
}

/** One meeting of a rule and a value. `forgiven`: the rule is false, but an update leaves the value as it was. */
export type RuleRun = Outcome & { values: RuleValues }

/** What `self` and `oldSelf` stand for. */
export interface RuleValues {
  value: Json
  old?: Json
}

type Outcome = { rule: ValidationRule; place: Place } & (
  | { status: 'passed' | 'no-old-value' }
  | { status: 'failed' | 'forgiven'; error: FieldError; fallback?: Fallback; missingKey?: string }
  | { status: 'not-checked'; reason: string }
)

/** A node, with the old value it pairs with and the nearest pair at or above it. */
interface Visit extends Node {
  isResource: boolean
  /** For a resource's metadata: the part that CEL knows. Rules on the rest are accepted but never run. */
  visible?: Schema
  pair?: Pair
  nearestPair?: Pair
}

/** Runs the CEL rules of a schema over values, within the cost budget of one request. */
export class RuleRunner {
  readonly runs: RuleRun[] = []
  readonly #effort: Effort
  #budget = COST_BUDGET

  constructor(effort: Effort = { steps: 0 }) {
    this.#effort = effort
  }

  /** Whether a cost limit ended the run, so that later rules were never tried. */
  get hasStopped(): boolean {
    return this.#budget < 0
  }

  /** Whether Rulepad's own limit on work ended it. */
  get isSpent(): boolean {
    return isSpent(this.#effort)
  }

  get errors(): FieldError[] {
    return this.runs.flatMap((run) => (run.status === 'failed' ? [run.error] : []))
  }

  /** With `forgives`, a false rule on an unchanged value does not fail. */
  run(node: Node, isResource: boolean, pair?: Pair, forgives = true): void {
    this.#visit({ ...node, isResource, pair, nearestPair: forgives ? pair : undefined })
  }

  #visit(node: Visit): void {
    if (node.value === null || !containsRules(node.schema) || !isTypeable(node.schema, node.isResource))
      return
    for (const [index, rule] of rulesOf(node.schema).entries()) {
      if (this.hasStopped || this.isSpent) return
      const run = this.#evaluate(rule, node)
      if ('error' in run) run.error.cause = { schema: node.schema, keys: [RULES, index, 'rule'] }
      this.runs.push({ ...run, values: { value: node.value, old: node.pair?.old ?? undefined } })
    }
    for (const [step, child] of childrenOf(node)) {
      if (node.visible && !childOf(node.visible, step)) continue
      const isMetadata = node.isResource && step === 'metadata'
      const visible = isMetadata ? childOf(withResourceFields(node.schema), step) : undefined
      const pair = node.pair?.child(step)
      const isType = node.place.path.length === 0 && (step === 'apiVersion' || step === 'kind')
      const nearestPair = node.nearestPair && !isType ? (pair ?? node.nearestPair) : undefined
      this.#visit({ ...child, isResource: isEmbedded(child.schema), visible, pair, nearestPair })
    }
  }

  #evaluate(rule: ValidationRule, node: Visit): Outcome {
    const { schema, place, value } = node
    const failed = (detail: string, missingKey?: string): Outcome => {
      return { rule, place, status: 'failed', error: invalid(place, schema.type ?? '', detail), missingKey }
    }
    // A rule that does not compile is only ever met in a default: defaults are checked before rules are.
    if (!rule.rule?.trim()) return { rule, place, status: 'passed' }
    const site: RuleSite = { schema, isResource: node.isResource, optionalOldSelf: rule.optionalOldSelf }
    const compiled = compileRule(rule.rule, site)
    if (compiled.status === 'refused') return failed(`rule compile error: ${compiled.message}`)
    if (compiled.status === 'not-checked') return { rule, place, ...compiled }

    const old = node.pair?.old ?? undefined
    const isTransition = compiled.program.names.has('oldSelf')
    if (isTransition && old === undefined && !rule.optionalOldSelf)
      return { rule, place, status: 'no-old-value' }
    const outcome = runRule(compiled.program, site, value, old, this.#effort)
    this.#budget -= outcome.cost
    if (this.hasStopped)
      return failed(`validation failed due to running out of cost budget, ${NO_FURTHER_RULES}`)
    if (outcome.status === 'not-checked')
      return { rule, place, status: 'not-checked', reason: outcome.reason }
    if (outcome.status === 'error') return failed(this.#explain(outcome.message, rule), outcome.missingKey)
    if (outcome.value === true) return { rule, place, status: 'passed' }

    const own = this.#messageOf(rule, site, node)
    const fallback = typeof own === 'object' ? own : undefined
    const written = rule.message ? rule.message.trim() : `failed rule: ${rule.rule.trim()}`
    const message = typeof own === 'string' ? own : written
    const error = falseRuleError(this.hasStopped ? { ...rule, reason: undefined } : rule, node, message)
    return {
      rule,
      place,
      error,
      fallback,
      status: !isTransition && node.nearestPair?.isUnchanged ? 'forgiven' : 'failed',
    }
  }

  #explain(error: string, rule: ValidationRule): string {
    const name = (rule.message || rule.rule || '').trim()
    if (error.startsWith('no such overload'))
      return `'${error}': call arguments did not match a supported operator, function or macro signature for rule: ${name}`
    if (!error.startsWith(OVER_CALL_LIMIT)) return `${error} evaluating rule: ${name}`
    this.#budget = -1
    return `'${error}': ${NO_FURTHER_RULES} due to call cost exceeds limit for rule: ${name}`
  }

  #messageOf(rule: ValidationRule, site: RuleSite, { value, pair }: Visit): string | Fallback | undefined {
    const source = rule.messageExpression
    if (!source) return undefined
    const compiled = compileMessageExpression(source, site)
    if (compiled.status === 'not-checked') return { reason: compiled.reason, isKnown: false }
    if (compiled.status === 'refused') return undefined
    // Here oldSelf is never an optional, and is bound only if one of the node's rules uses it.
    const old = hasTransitionRule(site) ? pair?.old : undefined
    const outcome = runRule(compiled.program, { ...site, optionalOldSelf: false }, value, old, this.#effort)
    this.#budget -= outcome.cost
    if (this.hasStopped)
      return `messageExpression evaluation failed due to running out of cost budget, ${NO_FURTHER_RULES}`
    if (outcome.status === 'error' && outcome.message.startsWith(OVER_CALL_LIMIT)) {
      this.#budget = -1
      return `${NO_FURTHER_RULES} due to call cost exceeds limit for messageExpression: ${goQuote(source)}`
    }
    if (outcome.status === 'not-checked') return { reason: outcome.reason, isKnown: false }
    if (outcome.status === 'error') return { reason: `fails with "${outcome.message}"`, isKnown: true }
    const text = typeof outcome.value === 'string' ? outcome.value.trim() : ''
    const isUsable =
      text && !text.includes('\n') && new TextEncoder().encode(text).length <= MAX_MESSAGE_BYTES
    return isUsable ? text : { reason: 'is blank, has a line break or is over 5 KiB', isKnown: true }
  }
}

const hasTransitionRule = (site: RuleSite): boolean =>
  rulesOf(site.schema).some(({ rule = '', optionalOldSelf }) => {
    const compiled = compileRule(rule, { ...site, optionalOldSelf })
    return compiled.status === 'compiled' && compiled.program.names.has('oldSelf')
  })

function falseRuleError(rule: ValidationRule, { schema, place }: Node, message: string): FieldError {
  const target = rule.fieldPath ? followFieldPath(rule.fieldPath, schema) : undefined
  const at = target && 'place' in target ? place.child(target.place.field, target.place.path) : place
  switch (rule.reason) {
    case 'FieldValueForbidden':
      return forbidden(at, message)
    case 'FieldValueRequired':
      return required(at, message)
    case 'FieldValueDuplicate':
      return duplicate(at, schema.type ?? '')
    default:
      return invalid(at, schema.type ?? '', message)
  }
}
