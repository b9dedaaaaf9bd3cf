import type { Program } from '../../cel/compile.ts'
import { addGuards, type Guarded } from '../../cel/guards/add-guards.ts'
import { type OptionalRead, optionalReads } from '../../cel/guards/optional-reads.ts'
import { compileRule, runRule } from '../../cel/rule.ts'
import { type Effort, isSpent } from '../../cel/runtime/meter.ts'
import { isObject, type Json, type JsonObject } from '../../kube/json.ts'
import type { Schema } from '../../kube/schema.ts'
import type { CompiledRule } from '../acceptance/compile-rules.ts'
import { EXPRESSION_COST_LIMIT } from '../acceptance/cost-limits.ts'
import { costOf } from '../acceptance/rule-cost.ts'
import { DefaultsTooLarge, withDefaults } from '../defaults.ts'
import { admit, type Endpoint, type Request } from '../object/admit.ts'
import { keywordErrors } from '../object/keywords.ts'
import { membersOf, RULES } from '../schema-tree.ts'
import type { TypeMeta } from '../target-schema.ts'
import { Sampler } from './sampler.ts'

const MAX_TRIES = 1000
const MAX_REQUESTS = 25
/** What making and checking one value counts for against the limit on steps. */
const STEPS_PER_VALUE = 50

/** A rule that raises "no such key" on a request that meets the schema. */
export interface Unguarded {
  read: OptionalRead
  missingKey: string
  request: Request
  /** Another rule asks for the field, so the request would be refused in any case. */
  isRefusedAnyway: boolean
  guarded?: Guarded
}

/** Where objects of the rule's schema are sent. */
export interface Target {
  type: TypeMeta
  endpoint: Endpoint
  effort: Effort
}

function lineTo(root: Schema, node: Schema): Schema[] {
  if (root === node) return [root]
  for (const { schema } of membersOf(root)) {
    const line = lineTo(schema, node)
    if (line.length > 0) return [root, ...line]
  }
  return []
}

/** No string may be at hand for a pattern, but one exists, and the rules run either way. */
const isBeyondPatterns = ({ cause }: { cause?: { keys: unknown[] } }): boolean => cause?.keys[0] !== 'pattern'

/** Values for `self` and `oldSelf` that meet the node's schema and on which the rule misses a key. */
function* failingValues(
  { rule, site }: CompiledRule,
  program: Program,
  reads: OptionalRead[],
  sampler: Sampler,
  { type, effort }: Target,
) {
  const sample = (): Json => {
    const value = sampler.sample(site.schema)
    return site.isResource && isObject(value) ? { ...type, ...value, metadata: { name: 'example' } } : value
  }
  for (let tries = 0; tries < MAX_TRIES && !isSpent(effort); tries++) {
    sampler.variety = tries === 0 ? 0 : tries % 5 === 1 ? 0.5 : 0.9
    sampler.shunned = reads[Math.floor(tries / 5) % reads.length]?.key
    sampler.made = 0
    const value = sample()
    const isUpdate = program.names.has('oldSelf') && !(rule.optionalOldSelf && tries % 4 === 0)
    const old = isUpdate ? sample() : undefined
    effort.steps += sampler.made * STEPS_PER_VALUE
    const stored = [value, old ?? value].map((each) => withDefaults(each, site.schema, effort))
    const outcome = runRule(
      program,
      { ...site, ...rule },
      stored[0],
      isUpdate ? stored[1] : undefined,
      effort,
    )
    if (outcome.status !== 'error' || outcome.missingKey === undefined) continue
    if (!stored.some((each) => keywordErrors(each, site.schema).some(isBeyondPatterns))) yield { value, old }
  }
}

/** The smallest whole objects around the two values, as each kind of request that could carry them. */
function requestsAround(
  node: Schema,
  { value, old }: { value: Json; old?: Json },
  sampler: Sampler,
  target: Target,
): Request[] {
  const { schema, hasStatus } = target.endpoint
  const line = lineTo(schema, node)
  sampler.variety = 0
  sampler.made = 0
  const around = (inner: Json): JsonObject => {
    const given = new Map(line.map((each) => [each, each === node ? inner : undefined]))
    const { apiVersion: _, kind: __, metadata: ___, ...body } = sampler.sample(schema, given) as JsonObject
    return { ...target.type, metadata: { name: 'example' }, ...body }
  }
  const request = { object: around(value), old: old === undefined ? undefined : around(old) }
  const { status, ...withoutStatus } = request.object
  if (!hasStatus || status === undefined) return [request]
  return [{ object: request.object, old: request.old ?? withoutStatus, toStatus: true }, request]
}

function guardedRule(
  { rule, site, expressions: [expression] }: CompiledRule,
  reads: OptionalRead[],
): Guarded | undefined {
  const guarded = addGuards(rule.rule ?? '', reads)
  const compiled = guarded && compileRule(guarded.rule, { ...site, ...rule })
  if (!expression || compiled?.status !== 'compiled') return undefined
  return costOf({ ...expression, program: compiled.program }) <= EXPRESSION_COST_LIMIT ? guarded : undefined
}

function search(
  compiled: CompiledRule,
  program: Program,
  reads: OptionalRead[],
  target: Target,
): Unguarded | undefined {
  const sampler = new Sampler(program.root)
  let best: Unguarded | undefined
  let requests = 0
  for (const values of failingValues(compiled, program, reads, sampler, target)) {
    for (const request of requestsAround(compiled.site.schema, values, sampler, target)) {
      const { errors, ruleRuns } = admit(target.endpoint, request, target.effort)
      const failures = ruleRuns.flatMap((run) => (run.status === 'failed' ? run : []))
      const missingKey = failures.find((run) => run.rule === compiled.rule && run.missingKey)?.missingKey
      const read = reads.find(({ key }) => key === missingKey) ?? reads.find(({ key }) => key === undefined)
      if (
        !missingKey ||
        !read ||
        errors.some((error) => error.cause?.keys[0] !== RULES && isBeyondPatterns(error))
      )
        continue
      const falseRules = failures.filter((run) => run.missingKey === undefined)
      const isRefusedAnyway = falseRules.some(({ rule }) => rule.rule?.includes(`.${missingKey})`))
      const found = { read, missingKey, request, isRefusedAnyway }
      if (falseRules.length === 0) return found
      if (!best || (best.isRefusedAnyway && !isRefusedAnyway)) best = found
    }
    if (++requests === MAX_REQUESTS) break
  }
  return best
}

/** Looks for a request that proves the rule can fail so. `'gave-up'`: a limit ended the search early. */
export function findUnguarded(compiled: CompiledRule, target: Target): Unguarded | 'gave-up' | undefined {
  const {
    rule,
    site,
    expressions: [expression],
  } = compiled
  const reads = expression ? optionalReads(expression.program.root, rule.rule ?? '', site.isResource) : []
  if (!expression || reads.length === 0) return undefined
  try {
    const found = search(compiled, expression.program, reads, target)
    if (found) return { ...found, guarded: guardedRule(compiled, reads) }
    return isSpent(target.effort) ? 'gave-up' : undefined
  } catch (error) {
    if (error instanceof DefaultsTooLarge) return 'gave-up'
    throw error
  }
}
