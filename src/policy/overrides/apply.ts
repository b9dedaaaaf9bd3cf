import { compareBytes } from '../../kube/go-text.ts'
import { isSameJson, type JsonObject, type Path } from '../../kube/json.ts'
import { mapAt, namespaceOf } from '../../kube/objects.ts'
import { oncePer } from '../../text/collections.ts'
import { precisionOf } from '../claim.ts'
import { affinityMismatch, type Cluster } from '../cluster.ts'
import type { Affinity, OverridePolicy, Overriders, PolicyPlace } from '../model.ts'
import { OverrideFailure } from './json-patch.ts'
import { overriders } from './overriders.ts'

/** One overrider of a policy. */
export interface Override extends PolicyPlace {
  targetCluster?: Affinity
  apply(object: JsonObject, warn: (loss: string) => void): JsonObject
}

/** What one overrider did. If it changed nothing or failed, `after` is `before` itself. */
export interface Applied {
  override: Override
  before: JsonObject
  after: JsonObject
  /** What Karmada dropped or ignored without a word. */
  losses: string[]
  failure?: string
}

/** A policy's overriders, in the order in which they run. Without rules, its own fields are the one rule. */
export const overridesIn = oncePer((policy: OverridePolicy): Override[] => {
  const { spec } = policy
  const rules = spec.overrideRules?.length ? spec.overrideRules : [spec]
  return rules.flatMap((rule, number) => {
    const at: Path = rule === spec ? ['spec'] : ['spec', 'overrideRules', number]
    return (Object.keys(overriders) as (keyof Overriders)[]).flatMap((name) =>
      (rule.overriders?.[name] ?? []).map(
        (overrider, index): Override => ({
          policy,
          path: [...at, 'overriders', name, index],
          targetCluster: rule.targetCluster,
          apply: (object, warn) => overriders[name](object, overrider as never, warn),
        }),
      ),
    )
  })
})

/** The overriders of one scope that select the object: of the least precise policy first, then by its name. */
function selecting(policies: OverridePolicy[], namespace: string, object: JsonObject): Override[] {
  return policies
    .filter((policy) => policy.namespace === namespace)
    .map((policy) => {
      const { resourceSelectors = [] } = policy.spec
      return { policy, precision: resourceSelectors.length > 0 ? precisionOf(resourceSelectors, object) : 1 }
    })
    .filter(({ precision }) => precision > 0)
    .sort((a, b) => a.precision - b.precision || compareBytes(a.policy.name, b.policy.name))
    .flatMap(({ policy }) => overridesIn(policy))
}

const hasOnlyText = (object: JsonObject, map: string): boolean =>
  Object.values(mapAt(object, 'metadata', map)).every((value) => typeof (value ?? '') === 'string')

function attempt(override: Override, before: JsonObject): Applied {
  const losses = new Set<string>()
  try {
    const result = override.apply(before, (loss) => losses.add(loss))
    for (const map of ['labels', 'annotations']) {
      if (hasOnlyText(before, map) && !hasOnlyText(result, map))
        losses.add(
          `A value among the ${map} is not text, so Karmada erases all the ${map}. Put it in quotes.`,
        )
    }
    return { override, before, after: isSameJson(before, result) ? before : result, losses: [...losses] }
  } catch (error) {
    if (!(error instanceof OverrideFailure)) throw error
    return { override, before, after: before, losses: [], failure: error.message }
  }
}

/** Gives what each overrider did for a cluster, up to the first that failed. May throw CannotKnow. */
export type ApplyOverrides = (object: JsonObject, cluster: Cluster) => Applied[]

/** For one template. Clusters that the same rules reach share the work and the resulting objects. */
export function overriding(policies: OverridePolicy[], release?: string): ApplyOverrides {
  const clusterWide = oncePer((object: JsonObject) => selecting(policies, '', object))
  const namespaced = oncePer((object: JsonObject) =>
    namespaceOf(object) ? selecting(policies, namespaceOf(object), object) : [],
  )
  const attempts = oncePer((before: JsonObject) => oncePer((override: Override) => attempt(override, before)))
  return (start, cluster) => {
    const steps: Applied[] = []
    // Namespaced policies are matched against what the cluster-wide ones made.
    for (const scope of [clusterWide, namespaced]) {
      for (const override of scope(steps.at(-1)?.after ?? start)) {
        if (override.targetCluster && affinityMismatch(override.targetCluster, cluster, release)) continue
        const step = attempts(steps.at(-1)?.after ?? start)(override)
        steps.push(step)
        if (step.failure) return steps
      }
    }
    return steps
  }
}
