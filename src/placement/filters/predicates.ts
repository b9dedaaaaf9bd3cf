import { LRUCache } from 'lru-cache'
import type { Program } from '../../cel/compile.ts'
import type { ScoresOf } from '../../cel/library/cluster.ts'
import { compilePredicate, runPredicate } from '../../cel/predicate.ts'
import type { JsonObject, Path } from '../../kube/json.ts'
import {
  formatRequirement,
  type LabelSelector,
  selectorError,
  unmetRequirement,
} from '../../kube/selector.ts'
import { EMPTIES_DECISIONS, Misconfiguration, NotEvaluated } from '../misconfiguration.ts'
import { type ClusterSelector, type Hub, type ManagedCluster, type Stored, scoreResource } from '../model.ts'
import type { Filter } from './candidates.ts'
import { celCluster } from './cel-cluster.ts'

/** For all clusters together. A hub limits only each cluster's share, and would take minutes over many. */
const MAX_CEL_COST = 10_000_000

export function checkSelectors(placement: Stored<'Placement'>, selector: ClusterSelector, path: Path): void {
  for (const field of ['labelSelector', 'claimSelector'] as const) {
    const error = selectorError(selector[field] ?? {})
    if (error) throw new Misconfiguration(error, placement, [...path, field], EMPTIES_DECISIONS)
  }
}

function mismatch(noun: string, selector: LabelSelector, values: Record<string, string>): string | undefined {
  const unmet = unmetRequirement(selector, values)
  if (!unmet) return undefined
  const actual = Object.hasOwn(values, unmet.key) ? `it has ${unmet.key}=${values[unmet.key]}` : 'it has none'
  return `Needs the ${noun} ${formatRequirement(unmet)}; ${actual}.`
}

const claimsOf = ({ status }: ManagedCluster): Record<string, string> =>
  Object.fromEntries((status?.clusterClaims ?? []).map(({ name = '', value = '' }) => [name, value]))

/** By expression: its error, if it had one on every cluster so far. */
export type CelErrors = Map<string, string | undefined>

/** A cluster needs one matching predicate, and within it every selector and expression. */
export function predicateFilter(
  hub: Hub,
  placement: Stored<'Placement'>,
  errors: CelErrors = new Map(),
): Filter {
  const asCel = new LRUCache<ManagedCluster, JsonObject>({ max: 1, memoMethod: celCluster })
  let spent = 0
  const effort = { steps: 0 }

  const notChecked = (reason: string, path: Path): Misconfiguration =>
    new NotEvaluated(`Rulepad cannot evaluate this CEL expression: ${reason}`, placement, path)

  function compile(expression: string, path: Path): Program {
    const compilation = compilePredicate(expression)
    if (compilation.status === 'compiled') return compilation.program
    if (compilation.status === 'not-checked') throw notChecked(compilation.reason, path)
    throw new Misconfiguration(compilation.message, placement, path, EMPTIES_DECISIONS)
  }

  function celFilter(expression: string, path: Path): Filter {
    const program = compile(expression, path)
    return (cluster) => {
      const scoresOf: ScoresOf = (resourceName) => {
        const resource = scoreResource(hub, cluster, resourceName)
        return resource && (resource.status?.scores ?? [])
      }
      const outcome = runPredicate(program, asCel.memo(cluster), scoresOf, effort)
      spent += outcome.cost
      if (spent > MAX_CEL_COST)
        throw notChecked('over all clusters it costs more than 10,000,000 units.', path)
      if (outcome.status === 'not-checked') throw notChecked(outcome.reason, path)
      if (outcome.status !== 'error') errors.set(expression, undefined)
      else if (!errors.has(expression)) errors.set(expression, outcome.message)
      if (outcome.status === 'error') return `CEL failed with "${outcome.message}": ${expression}`
      if (outcome.value === true) return undefined
      return `CEL gave ${outcome.value === false ? 'false' : 'no boolean'}: ${expression}`
    }
  }

  const predicates = (placement.spec.predicates ?? []).map(
    ({ requiredClusterSelector = {} }, i): Filter[] => {
      const path = ['spec', 'predicates', i, 'requiredClusterSelector']
      checkSelectors(placement, requiredClusterSelector, path)
      const { labelSelector = {}, claimSelector = {}, celSelector = {} } = requiredClusterSelector
      return [
        (cluster) => mismatch('label', labelSelector, cluster.metadata.labels ?? {}),
        (cluster) => mismatch('claim', claimSelector, claimsOf(cluster)),
        ...(celSelector.celExpressions ?? []).map((expression, j) =>
          celFilter(expression, [...path, 'celSelector', 'celExpressions', j]),
        ),
      ]
    },
  )

  return (cluster) => {
    const reasons: string[] = []
    for (const [i, filters] of predicates.entries()) {
      const reason = filters.reduce<string | undefined>(
        (found, filter) => found ?? filter(cluster),
        undefined,
      )
      if (reason === undefined) return undefined
      reasons.push(predicates.length > 1 ? `Predicate ${i + 1}: ${reason}` : reason)
    }
    return reasons.join('\n') || undefined
  }
}
