import type { JsonObject } from '../kube/json.ts'
import { withMetadata } from '../kube/objects.ts'
import { oncePer } from '../text/collections.ts'
import { type Cluster, textMapOf } from './cluster.ts'
import { withoutServerState } from './manifest.ts'
import type { OverridePolicy } from './model.ts'
import { type Applied, overriding } from './overrides/apply.ts'
import { OverrideFailure } from './overrides/json-patch.ts'
import { requireTypes } from './overrides/typed.ts'
import { hasStringData, withBuiltInDefaults } from './server-defaults.ts'

/** A revised template after the overrides for one cluster. It has either `object` or `failure`. */
export interface Overridden {
  applied: Applied[]
  object?: JsonObject
  failure?: string
}

/** Karmada's own marks are merged into the labels and annotations, which loses a map that it cannot read. */
export const withReadableMetadata = (object: JsonObject): JsonObject =>
  withMetadata(object, { labels: textMapOf(object, 'labels'), annotations: textMapOf(object, 'annotations') })

function finish(object: JsonObject): Omit<Overridden, 'applied'> {
  try {
    if (object.kind === 'Job') requireTypes(withoutServerState(object))
    return { object: withReadableMetadata(object) }
  } catch (error) {
    if (error instanceof OverrideFailure) return { failure: error.message }
    throw error
  }
}

/** For one template. Clusters that the same rules reach get the same object. The result may throw CannotKnow. */
export function overridingFor(
  policies: OverridePolicy[],
  release?: string,
): (revised: JsonObject, cluster: Cluster) => Overridden {
  const apply = overriding(policies, release)
  const [finished, defaulted] = [oncePer(finish), oncePer(withBuiltInDefaults)]
  return (revised, cluster) => {
    let applied = apply(revised, cluster)
    // An override may count on a field that the API server fills in, or on one that it moves.
    const touches = ({ before, after }: Applied): boolean =>
      before.stringData !== after.stringData || before.data !== after.data
    if (applied.at(-1)?.failure || (hasStringData(revised) && applied.some(touches)))
      applied = apply(defaulted(revised), cluster)
    const { after = revised, failure } = applied.at(-1) ?? {}
    return failure ? { applied, failure } : { applied, ...finished(after) }
  }
}
