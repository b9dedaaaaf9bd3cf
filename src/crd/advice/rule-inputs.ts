// Values and requests on which to try one rule of a CRD.
import type { Program } from '../../cel/compile.ts'
import type { Evaluation } from '../../cel/evaluate.ts'
import { runRule } from '../../cel/rule.ts'
import { type Effort, isSpent } from '../../cel/runtime/meter.ts'
import { isObject, type Json, type JsonObject } from '../../kube/json.ts'
import type { Schema } from '../../kube/schema.ts'
import type { CompiledRule } from '../acceptance/compile-rules.ts'
import { withDefaults } from '../defaults.ts'
import type { FieldError } from '../field-error.ts'
import type { Endpoint, Request } from '../object/admit.ts'
import { keywordErrors } from '../object/keywords.ts'
import type { RuleValues } from '../object/rules.ts'
import { membersOf } from '../schema-tree.ts'
import type { TypeMeta } from '../target-schema.ts'
import { Sampler } from './sampler.ts'

/** What making and checking one value counts for against the limit on steps. */
const STEPS_PER_VALUE = 50

/** Where objects of the rule's schema are sent. */
export interface Target {
  type: TypeMeta
  endpoint: Endpoint
  effort: Effort
}

/** The schemas from the root down to a node. */
export function lineTo(root: Schema, node: Schema): Schema[] {
  if (root === node) return [root]
  for (const { schema } of membersOf(root)) {
    const line = lineTo(schema, node)
    if (line.length > 0) return [root, ...line]
  }
  return []
}

/** No string may be at hand for a pattern, but one exists, and the rules run either way. */
export const isBeyondPatterns = ({ cause }: FieldError): boolean => cause?.keys[0] !== 'pattern'

export const runOn = (
  program: Program,
  { rule, site }: CompiledRule,
  { value, old }: RuleValues,
  effort?: Effort,
): Evaluation => runRule(program, { ...site, ...rule }, value, old, effort)

export class RuleInputs {
  readonly sampler: Sampler

  constructor(
    private readonly compiled: CompiledRule,
    private readonly program: Program,
    private readonly target: Target,
  ) {
    this.sampler = new Sampler(program.root)
  }

  /** Values with their defaults, the smallest first. Each of `oftenAbsent` is left out more often in turn. */
  *values(count: number, oftenAbsent: (string | undefined)[] = []): Generator<RuleValues> {
    const { sampler, compiled, program } = this
    const { rule, site } = compiled
    const { type, effort } = this.target
    const sample = (): Json => {
      const made = sampler.sample(site.schema)
      const named =
        site.isResource && isObject(made) ? { ...type, ...made, metadata: { name: 'example' } } : made
      return withDefaults(named, site.schema, effort)
    }
    for (let tries = 0; tries < count && !isSpent(effort); tries++) {
      sampler.variety = tries === 0 ? 0 : tries % 5 === 1 ? 0.5 : 0.9
      sampler.shunned = oftenAbsent[Math.floor(tries / 5) % oftenAbsent.length]
      sampler.made = 0
      const isUpdate = program.names.has('oldSelf') && !(rule.optionalOldSelf && tries % 4 === 0)
      const values = { value: sample(), old: isUpdate ? sample() : undefined }
      effort.steps += sampler.made * STEPS_PER_VALUE
      yield values
    }
  }

  meetsSchema({ value, old = value }: RuleValues): boolean {
    return ![value, old].some((each) => keywordErrors(each, this.compiled.site.schema).some(isBeyondPatterns))
  }

  /** The smallest whole objects around the values, as each kind of request that could carry them. */
  requestsAround({ value, old }: RuleValues): Request[] {
    const { sampler } = this
    const { schema, hasStatus } = this.target.endpoint
    const node = this.compiled.site.schema
    const line = lineTo(schema, node)
    sampler.variety = 0
    sampler.made = 0
    const around = (inner: Json): JsonObject => {
      const given = new Map(line.map((each) => [each, each === node ? inner : undefined]))
      const { apiVersion: _, kind: __, metadata: ___, ...body } = sampler.sample(schema, given) as JsonObject
      return { ...this.target.type, metadata: { name: 'example' }, ...body }
    }
    const request = { object: around(value), old: old === undefined ? undefined : around(old) }
    const { status, ...withoutStatus } = request.object
    if (!hasStatus || status === undefined) return [request]
    return [{ object: request.object, old: request.old ?? withoutStatus, toStatus: true }, request]
  }
}
