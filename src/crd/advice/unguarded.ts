// Finds a rule that reads an optional field without `has()`. The server then refuses a valid object with
// "no such key": `self.min <= self.max` fails on every object that leaves `min` out.
import type { Program } from '../../cel/compile.ts'
import { type OptionalRead, optionalReads } from '../../cel/guards/optional-reads.ts'
import type { CompiledRule } from '../acceptance/compile-rules.ts'
import { admit, type Request } from '../object/admit.ts'
import type { RuleValues } from '../object/rules.ts'
import { RULES } from '../schema-tree.ts'
import { type Cure, curesFor } from './guard-proof.ts'
import { isBeyondPatterns, RuleInputs, runOn, type Target } from './rule-inputs.ts'

const MAX_TRIES = 1000
const MAX_REQUESTS = 25
const TRIES_OF_A_CURE = 200

interface Failure {
  read: OptionalRead
  missingKey: string
  values: RuleValues
  request: Request
  /** Another rule asks for the field, so the request would be refused in any case. */
  isRefusedAnyway: boolean
}

export interface Unguarded extends Failure {
  /** Each held on every value that was tried. */
  cures: Cure[]
}

function findFailure(
  compiled: CompiledRule,
  program: Program,
  reads: OptionalRead[],
  target: Target,
): Failure | undefined {
  const inputs = new RuleInputs(compiled, program, target)
  const keys = reads.map(({ key }) => key)
  let best: Failure | undefined
  let requests = 0
  for (const values of inputs.values(MAX_TRIES, keys)) {
    const outcome = runOn(program, compiled, values, target.effort)
    if (outcome.status !== 'error' || outcome.missingKey === undefined || !inputs.meetsSchema(values))
      continue
    for (const request of inputs.requestsAround(values)) {
      const { errors, ruleRuns } = admit(target.endpoint, request, target.effort)
      if (errors.some((error) => error.cause?.keys[0] !== RULES && isBeyondPatterns(error))) continue
      const failures = ruleRuns.flatMap((run) => (run.status === 'failed' ? run : []))
      const missingKey = failures.find((run) => run.rule === compiled.rule && run.missingKey)?.missingKey
      const read = reads.find(({ key }) => key === missingKey) ?? reads.find(({ key }) => key === undefined)
      if (!missingKey || !read) continue
      const falseRules = failures.filter((run) => run.missingKey === undefined)
      const isRefusedAnyway = falseRules.some(({ rule }) => rule.rule?.includes(`.${missingKey})`))
      const found = { read, missingKey, values, request, isRefusedAnyway }
      if (falseRules.length === 0) return found
      if (!best || (best.isRefusedAnyway && !isRefusedAnyway)) best = found
    }
    if (++requests === MAX_REQUESTS) break
  }
  return best
}

/** A request on which the rule fails so, or else the reads that are neither proved safe nor provoked. */
export function findUnguarded(
  compiled: CompiledRule,
  target: Target,
  costOfAll: number,
): Unguarded | { unproved: OptionalRead[] } {
  const program = compiled.expressions[0]?.program
  const reads = program ? optionalReads(program.root, compiled.rule.rule ?? '', compiled.site.isResource) : []
  const failure = program && reads.length > 0 && findFailure(compiled, program, reads, target)
  if (!failure) return { unproved: reads }

  const inputs = new RuleInputs(compiled, program, target)
  const keys = reads.map(({ key }) => key)
  const tried = [...inputs.values(TRIES_OF_A_CURE, keys)].filter((values) => inputs.meetsSchema(values))
  const cures = curesFor(compiled, reads, costOfAll).filter((cure) =>
    [failure.values, ...tried].every((values) => cure.holdsOn(values, target.effort)),
  )
  return { ...failure, cures }
}
