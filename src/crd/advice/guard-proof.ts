// A rewritten rule is offered only after it was run beside the old one.
import type { Program } from '../../cel/compile.ts'
import type { OptionalRead } from '../../cel/guards/optional-reads.ts'
import { type Reading, readingsOf, type ValueOf } from '../../cel/guards/readings.ts'
import { compileRule } from '../../cel/rule.ts'
import type { Effort } from '../../cel/runtime/meter.ts'
import type { CompiledRule } from '../acceptance/compile-rules.ts'
import { EXPRESSION_COST_LIMIT, SCHEMA_COST_LIMIT } from '../acceptance/cost-limits.ts'
import { costOf } from '../acceptance/rule-cost.ts'
import type { RuleValues } from '../object/rules.ts'
import { runOn } from './rule-inputs.ts'

export interface Cure extends Reading {
  /** Whether it answers where the old rule missed a key, and as the old rule did everywhere else. */
  holdsOn(values: RuleValues, effort?: Effort): boolean
}

function programOf(source: string, { rule, site }: CompiledRule): Program | undefined {
  const compiled = compileRule(source, { ...site, ...rule })
  return compiled.status === 'compiled' ? compiled.program : undefined
}

const constantsOf =
  (compiled: CompiledRule): ValueOf =>
  (expression) => {
    const program = programOf(expression, compiled)
    if (!program || program.names.has('self') || program.names.has('oldSelf')) return undefined
    const outcome = runOn(program, compiled, { value: {} })
    return outcome.status === 'value' ? outcome.value === true : 'error'
  }

/** The readings of a rule that compile and fit the limits on cost. `costOfAll` is that of its whole schema. */
export function curesFor(compiled: CompiledRule, reads: OptionalRead[], costOfAll: number): Cure[] {
  const [expression] = compiled.expressions
  if (!expression) return []
  const room = Math.min(EXPRESSION_COST_LIMIT, SCHEMA_COST_LIMIT - costOfAll + costOf(expression))
  return readingsOf(compiled.rule.rule ?? '', reads, constantsOf(compiled)).flatMap((reading): Cure[] => {
    const program = programOf(reading.rule, compiled)
    if (!program || costOf({ ...expression, program }) > room) return []
    const holdsOn: Cure['holdsOn'] = (values, effort) => {
      const before = runOn(expression.program, compiled, values, effort)
      const after = runOn(program, compiled, values, effort)
      if (before.status === 'not-checked' || after.status === 'not-checked') return false
      if (before.status === 'value') return after.status === 'value' && after.value === before.value
      // A guard invents no value, so another error is one that the missing key had hidden.
      if (after.status === 'error') return after.missingKey === undefined
      return before.missingKey !== undefined || after.value === false
    }
    return [{ ...reading, holdsOn }]
  })
}
