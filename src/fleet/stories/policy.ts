import { readDocuments } from '../../kube/documents.ts'
import { getIn, isObject, type Json, type JsonObject, textAt } from '../../kube/json.ts'
import { listAt, mapAt } from '../../kube/objects.ts'
import { describeDiagnostic, isError } from '../../text/diagnostic.ts'
import { MAX_CLUSTERS } from '../control-plane/limits.ts'
import type { StoredFleet } from '../stored.ts'

export interface PolicyReading {
  placement: Pick<StoredFleet, 'type' | 'clusters' | 'propagateDeps'>
  /** The paths of the fields that have no effect here. */
  ignored: string[]
  /** What was put in the place of something that only a real scheduler knows. */
  assumed: string[]
}

function namesAt(root: Json | undefined, key: string): string[] {
  const names = getIn(root, [key])
  return Array.isArray(names)
    ? names.filter((name) => typeof name === 'string' && name !== '').map(String)
    : []
}

const isPolicy = (value: Json): value is JsonObject =>
  /^(Cluster)?PropagationPolicy$/.test(textAt(value, 'kind'))

/** Takes from a PropagationPolicy what the fleet models. `current` are the clusters for a policy that names none. */
export function readPolicy(text: string, current: string[]): PolicyReading | { error: string } {
  const { documents, diagnostics } = readDocuments(text, { unwrapLists: true })
  const unreadable = diagnostics.find(isError)
  if (unreadable) return { error: `The policy cannot be read: ${describeDiagnostic(unreadable)}` }
  const policies = documents.map(({ value }) => value).filter(isPolicy)
  const [policy] = policies
  if (!policy) return { error: 'There is no PropagationPolicy or ClusterPropagationPolicy here.' }
  if (policies.length > 1) return { error: `There are ${policies.length} policies here. Keep only one.` }

  const ignored: string[] = []
  const assumed: string[] = []
  const use = (map: Json | undefined, path: string, ...used: string[]): JsonObject => {
    ignored.push(...Object.keys(mapAt(map)).flatMap((key) => (used.includes(key) ? [] : `${path}${key}`)))
    return mapAt(map)
  }
  const spec = use(policy.spec, '', 'placement', 'propagateDeps')
  const placement = use(spec.placement, '', 'clusterAffinity', 'clusterAffinities', 'replicaScheduling')
  const [group, ...fallbacks] = listAt(placement, 'clusterAffinities')
  ignored.push(...fallbacks.map((_, index) => `clusterAffinities[${index + 1}]`))
  const affinityPath = group ? 'clusterAffinities[0].' : 'clusterAffinity.'
  const affinity = use(
    group ?? placement.clusterAffinity,
    affinityPath,
    'affinityName',
    'clusterNames',
    'exclude',
  )

  const { replicaScheduling } = placement
  const isDivided = isObject(replicaScheduling) && replicaScheduling.replicaSchedulingType !== 'Duplicated'
  const isDynamic =
    textAt(replicaScheduling, 'replicaDivisionPreference') === 'Aggregated' ||
    textAt(replicaScheduling, 'weightPreference', 'dynamicWeight') !== ''
  if (isDivided && isDynamic)
    assumed.push('It divides by the clusters’ free room, so equal weights stand in.')
  const rules = (
    isDivided && !isDynamic ? listAt(replicaScheduling, 'weightPreference', 'staticWeightList') : []
  ).map((rule, index) => ({
    names: namesAt(use(rule.targetCluster, `staticWeightList[${index}].`, 'clusterNames'), 'clusterNames'),
    weight: Number.isSafeInteger(rule.weight) ? Number(rule.weight) : 0,
  }))

  const listed = [namesAt(affinity, 'clusterNames'), rules.flatMap(({ names }) => names)].find(
    (all) => all.length > 0,
  )
  if (!listed) assumed.push('It names no cluster, so the clusters stay as they were.')
  const excluded = namesAt(affinity, 'exclude')
  const names = [...new Set(listed ?? current)].filter((name) => !excluded.includes(name))
  if (names.length > MAX_CLUSTERS) {
    return { error: `A fleet can have ${MAX_CLUSTERS} clusters; this policy names ${names.length}.` }
  }
  const weightOf = (name: string): number =>
    rules.reduce((most, rule) => (rule.names.includes(name) ? Math.max(most, rule.weight) : most), 0)
  const isWeighted = names.some(weightOf)
  return {
    placement: {
      type: isDivided ? 'Divided' : 'Duplicated',
      clusters: names.map((name) => ({ name, weight: isWeighted ? weightOf(name) : 1 })),
      propagateDeps: spec.propagateDeps === true,
    },
    ignored,
    assumed,
  }
}
