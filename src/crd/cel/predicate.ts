// The `celExpressions` of a Placement.
import type { JsonObject } from '../../kube/json.ts'
import { type Compilation, compile, type Program } from './compile.ts'
import { HUB } from './dialects.ts'
import { evaluate, type Outcome } from './evaluate.ts'
import { ClusterValue, type ScoresOf } from './library/cluster.ts'
import { DYN, mapOf, STRING } from './types.ts'

export const compilePredicate = (source: string): Compilation =>
  compile(
    source,
    { dialect: HUB, variables: new Map([['managedCluster', mapOf(STRING, DYN)]]) },
    { compileFailure: 'compilation failed', planFailure: 'instantiation failed' },
  )

/** A cluster matches only if the value is `true`. */
export const runPredicate = (program: Program, cluster: JsonObject, scoresOf: ScoresOf): Outcome =>
  evaluate(program, () => [new ClusterValue(cluster, scoresOf)])
