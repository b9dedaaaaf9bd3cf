import { compareBytes } from '../kube/go-text.ts'
import { type JsonObject, textAt } from '../kube/json.ts'
import { annotationsOf, labelsOf, nameOf, namespaceOf } from '../kube/objects.ts'
import { listedAsCode } from '../text/words.ts'
import { labelMismatch } from './cluster.ts'
import type { OverridePolicy, PropagationPolicy, ResourceSelector } from './model.ts'

const SKIPPED_NAMESPACE = /^(kube-.*|karmada-system|karmada-cluster|karmada-es-.*)$/
const CLAIMED_BY = 'resourcetemplate.karmada.io/claimed-by'

/** Why the selector does not take the object, if it does not. A name silences the label selector. */
export function selectorMismatch(selector: ResourceSelector, object: JsonObject): string | undefined {
  const { apiVersion, kind, namespace, name, labelSelector } = selector
  if (kind !== object.kind) return `it selects the kind \`${kind}\``
  if (apiVersion !== object.apiVersion) return `it selects the apiVersion \`${apiVersion}\``
  if (namespace && namespace !== namespaceOf(object)) return `it selects in the namespace \`${namespace}\``
  if (name) return name === nameOf(object) ? undefined : `it selects the name \`${name}\``
  return labelSelector && labelMismatch(labelSelector, object)
}

/** How precisely the best of the selectors takes the object: 3 by name, 2 by labels, 1 by kind, 0 not at all. */
export const precisionOf = (selectors: ResourceSelector[], object: JsonObject): number =>
  selectors.reduce(
    (best, selector) =>
      selector.kind !== object.kind || selectorMismatch(selector, object)
        ? best
        : Math.max(best, selector.name ? 3 : selector.labelSelector ? 2 : 1),
    0,
  )

export const isInReach = ({ namespace }: { namespace: string }, object: JsonObject): boolean =>
  !namespace || namespace === namespaceOf(object)

/** A template that was read from a control plane names the policy that has it, and keeps that one. */
function holds({ name, namespace }: PropagationPolicy, template: JsonObject): boolean {
  const prefix = `${namespace ? '' : 'cluster'}propagationpolicy.karmada.io`
  return `${prefix}/permanent-id` in labelsOf(template) && annotationsOf(template)[`${prefix}/name`] === name
}

/** The tests that decide between two policies that match, in order. The higher figure wins. */
const ranks: [why: string, rank: (policy: PropagationPolicy, template: JsonObject) => number][] = [
  ['has already claimed the template', (policy, template) => Number(holds(policy, template))],
  ['is namespaced', ({ namespace }) => Number(namespace !== '')],
  ['has a higher priority', ({ spec }) => spec.priority],
  ['selects more precisely', ({ spec }, template) => precisionOf(spec.resourceSelectors, template)],
]

function contest(
  a: PropagationPolicy,
  b: PropagationPolicy,
  template: JsonObject,
): [PropagationPolicy, string] {
  for (const [why, rank] of ranks) {
    const lead = rank(a, template) - rank(b, template)
    if (lead !== 0) return [lead > 0 ? a : b, why]
  }
  return [compareBytes(a.name, b.name) < 0 ? a : b, 'comes first by name']
}

export type Claim = (
  | { policy: PropagationPolicy; unclaimed?: undefined }
  | { policy?: undefined; unclaimed: string }
) & {
  /** Why each other policy that names the template's kind did not claim it. Those that matched come first. */
  others: Record<string, string>
  /** The policy that matches, while it waits for its `dependentOverrides`. */
  waiting?: PropagationPolicy
}

function whyIgnored(template: JsonObject): string | undefined {
  const namespace = namespaceOf(template)
  if (SKIPPED_NAMESPACE.test(namespace))
    return `Karmada propagates nothing from the namespace \`${namespace}\`.`
  if (textAt(labelsOf(template), CLAIMED_BY)) return `The label \`${CLAIMED_BY}\` keeps every policy away.`
  return undefined
}

/** The policy that Karmada's detector gives a template to. */
export function claimOf(
  template: JsonObject,
  { propagation, overrides }: { propagation: PropagationPolicy[]; overrides: OverridePolicy[] },
): Claim {
  const misses: Record<string, string> = {}
  const ignored = whyIgnored(template)
  if (ignored) return { unclaimed: ignored, others: misses }

  const kind = textAt(template, 'kind').toLowerCase()
  const matching = propagation.filter((policy) => {
    const reasons = policy.spec.resourceSelectors
      .filter((selector) => selector.kind.toLowerCase() === kind)
      .map((selector) =>
        isInReach(policy, template)
          ? selectorMismatch(selector, template)
          : `it reaches only the namespace \`${policy.namespace}\``,
      )
    if (reasons.includes(undefined)) return true
    if (reasons.length > 0) misses[policy.key] = [...new Set(reasons)].slice(0, 3).join('; ')
    return false
  })
  if (matching.length === 0) {
    const unclaimed =
      template.kind === 'Namespace'
        ? 'No policy selects it. Karmada’s namespace controller copies Namespaces to the members by itself.'
        : 'No policy selects it.'
    return { unclaimed, others: misses }
  }

  const policy = matching.reduce((best, other) => contest(best, other, template)[0])
  const losers = matching.filter((each) => each !== policy)
  const others = {
    ...Object.fromEntries(
      losers.map((loser) => [loser.key, `${policy.key} ${contest(policy, loser, template)[1]}`]),
    ),
    ...misses,
  }
  const missing = (policy.spec.dependentOverrides ?? []).filter(
    (name) => !overrides.some((each) => each.name === name && each.namespace === policy.namespace),
  )
  if (missing.length === 0) return { policy, others }
  const unclaimed = `${policy.key} waits for its \`dependentOverrides\`, of which ${listedAsCode(missing)} is missing or refused.`
  return { unclaimed, others, waiting: policy }
}
