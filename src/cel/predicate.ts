// The `celExpressions` of a Placement.
import type { JsonObject } from '../kube/json.ts'
import { DYN, mapOf, STRING } from './checker/types.ts'
import { type Compilation, compile, type Program } from './compile.ts'
import { HUB } from './dialects.ts'
import { type Evaluation, evaluate } from './evaluate.ts'
import { ClusterValue, type ScoresOf } from './library/cluster.ts'
import { Optional } from './runtime/collections.ts'
import type { Effort } from './runtime/meter.ts'

export const compilePredicate = (source: string): Compilation =>
  compile(
    source,
    { dialect: HUB, variables: new Map([['managedCluster', mapOf(STRING, DYN)]]) },
    { compileFailure: 'compilation failed', planFailure: 'instantiation failed' },
  )

/** A cluster matches only if the value is `true`. A hub looks inside an optional, as in `managedCluster.?spec.flag`. */
export function runPredicate(
  program: Program,
  cluster: JsonObject,
  scoresOf: ScoresOf,
  effort?: Effort,
): Evaluation {
  const outcome = evaluate(program, () => [new ClusterValue(cluster, scoresOf)], effort)
  const held =
    outcome.status === 'value' && outcome.value instanceof Optional ? outcome.value.value : undefined
  return typeof held === 'boolean' ? { status: 'value', value: held, cost: outcome.cost } : outcome
}
