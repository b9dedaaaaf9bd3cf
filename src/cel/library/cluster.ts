// What Open Cluster Management adds for Placement predicates.
import { isObject, type Json, type JsonObject } from '../../kube/json.ts'
import { type Definition, define } from '../overloads.ts'
import { NotChecked } from '../problems.ts'
import { fromJson, JsonMap } from '../runtime/collections.ts'
import { charge } from '../runtime/meter.ts'
import { CelError, type Result, sizeOf, type Value } from '../runtime/values.ts'

/** A cluster's `status.scores` in the AddOnPlacementScore of that name, if there is one. */
export type ScoresOf = (resourceName: string) => Json[] | undefined

export class ClusterValue extends JsonMap {
  constructor(
    cluster: JsonObject,
    readonly scoresOf: ScoresOf,
  ) {
    super(cluster, (member) => fromJson(member))
  }
}

function scores(cluster: Value, resourceName: string): Result {
  if (!(cluster instanceof ClusterValue)) {
    if (cluster instanceof JsonMap && !cluster.find('metadata'))
      return new CelError('failed to get cluster metadata')
    throw new NotChecked('it calls scores() on something other than managedCluster')
  }
  const found = cluster.scoresOf(resourceName)
  charge(10 + 31 * (found?.length ?? 0))
  return found
    ? fromJson(found)
    : new CelError(
        `failed to get score: addonplacementscore.cluster.open-cluster-management.io "${resourceName}" not found`,
      )
}

function structureCost(json: Json): number {
  if (!isObject(json) && !Array.isArray(json)) return 0
  return Object.values(json).reduce<number>(
    (sum, member) => sum + structureCost(member),
    isObject(json) ? 30 : 10,
  )
}

function parseJson(text: string): Result {
  charge(Math.ceil(sizeOf(text) * 0.1))
  let json: Json
  try {
    json = JSON.parse(text)
  } catch {
    return new CelError('failed to parse json')
  }
  charge(structureCost(json))
  return fromJson(json, 'double')
}

export const cluster = (): Definition[] => [
  define('dyn.scores(string): list<dyn>', scores),
  define('string.parseJSON(): dyn', parseJson),
]
