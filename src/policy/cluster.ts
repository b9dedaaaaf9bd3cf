import { has } from '../karmada/releases.ts'
import { getIn, type Json, type JsonObject, textAt } from '../kube/json.ts'
import { listAt, mapAt, nameOf } from '../kube/objects.ts'
import { formatRequirement, type LabelSelector, selectorError, unmetRequirement } from '../kube/selector.ts'
import { oncePer } from '../text/collections.ts'
import { type Affinity, CannotKnow } from './model.ts'

/** A member cluster. Without `object`, only its name is known. */
export interface Cluster {
  name: string
  object?: JsonObject
}

export const clusterOf = (object: JsonObject): Cluster => ({ name: nameOf(object), object })

/** `what` names the part that is needed, in case the Cluster was not given. */
export function objectOf({ object }: Cluster, what: string): JsonObject {
  if (!object) throw new CannotKnow(`it depends on the clusters’ ${what}, and no Cluster was given`)
  return object
}

/** Labels or annotations as Karmada reads them: one value that is no text hides them all. */
export function textMapOf(object: JsonObject, map: 'labels' | 'annotations'): Record<string, string> {
  const entries = Object.entries(mapAt(object, 'metadata', map)).map(([key, value]) => [key, value ?? ''])
  return entries.every(([, value]) => typeof value === 'string') ? Object.fromEntries(entries) : {}
}

const labelsOf = oncePer((object: JsonObject) => textMapOf(object, 'labels'))
const errorOf = oncePer(selectorError)

/** Each requirement with its reason, worded once for the thousands of objects that miss it. */
const partsOf = oncePer(({ matchLabels = {}, matchExpressions = [] }: LabelSelector) =>
  [
    ...Object.entries(matchLabels).map(([key, value]) => ({ key, operator: 'In', values: [value] })),
    ...matchExpressions,
  ].map((requirement) => ({
    part: { matchExpressions: [requirement] },
    reason: `the labels do not satisfy \`${formatRequirement(requirement)}\``,
  })),
)

/** Why the object's labels do not satisfy the selector, if they do not. */
export function labelMismatch(selector: LabelSelector, object: JsonObject): string | undefined {
  const error = errorOf(selector)
  if (error) return `the label selector is invalid, so it matches nothing (${error})`
  return partsOf(selector).find(({ part }) => unmetRequirement(part, labelsOf(object)))?.reason
}

/** The values of `provider`, `region` or `zone`. The API server turns the older `zone` into `zones`. */
export function fieldOf(cluster: Cluster, field: string): Json[] {
  const object = objectOf(cluster, field)
  const zones = field === 'zone' && getIn(object, ['spec', 'zones'])
  return Array.isArray(zones) && zones.length > 0 ? zones : [textAt(object, 'spec', field)].filter(Boolean)
}

function fieldMismatch({ fieldSelector }: Affinity, cluster: Cluster, release?: string): string | undefined {
  const unmet = fieldSelector?.matchExpressions?.find((requirement) => {
    const { key, operator, values = [] } = requirement
    // The webhook does not check the selectors of static weights, so any key and operator can come here.
    const own = ['provider', 'region', 'zone'].includes(key) ? fieldOf(cluster, key) : []
    const isListed = (value: Json): boolean => values.some((each) => each === value)
    if (key !== 'zone' && selectorError({ matchExpressions: [requirement] })) return true
    if (operator === 'NotIn') return own.some(isListed)
    if (operator === 'In')
      return !own.some(isListed) || !(has(release, 'anyZoneMatches') || own.every(isListed))
    return operator !== (own.length > 0 ? 'Exists' : 'DoesNotExist')
  })
  return unmet && `the ${unmet.key} does not satisfy \`${formatRequirement(unmet)}\``
}

function findMismatch(affinity: Affinity, cluster: Cluster, release?: string): string | undefined {
  const { exclude, clusterNames = [], labelSelector } = affinity
  if (exclude?.includes(cluster.name)) return 'it is excluded'
  if (clusterNames.length > 0 && !clusterNames.includes(cluster.name)) return 'it is not among the names'
  const needsLabels = labelSelector && (labelSelector.matchLabels || labelSelector.matchExpressions)
  return (
    (needsLabels && labelMismatch(labelSelector, objectOf(cluster, 'labels'))) ||
    fieldMismatch(affinity, cluster, release)
  )
}

const mismatchesOf = oncePer((affinity: Affinity, release?: string) =>
  oncePer((cluster: Cluster) => findMismatch(affinity, cluster, release)),
)

/** Why the cluster is not one of the affinity's, if it is not. An affinity is admitted for one release. */
export const affinityMismatch = (
  affinity: Affinity,
  cluster: Cluster,
  release?: string,
): string | undefined => mismatchesOf(affinity, release)(cluster)

/** Each API as `apiVersion kind`. */
export const apisOf = oncePer(
  (object: JsonObject): ReadonlySet<string> =>
    new Set(
      listAt(object, 'status', 'apiEnablements').flatMap((group) =>
        listAt(group, 'resources').map(
          (resource) => `${textAt(group, 'groupVersion')} ${textAt(resource, 'kind')}`,
        ),
      ),
    ),
)
