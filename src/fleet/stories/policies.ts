import { targetOf } from '../../karmada/target.ts'
import type { JsonObject } from '../../kube/json.ts'
import { claimOf } from '../../policy/claim.ts'
import { type Resources, readResources } from '../../policy/resources.ts'
import { describeDiagnostic, isError } from '../../text/diagnostic.ts'
import type { Routing } from '../control-plane/routing.ts'
import { policiesFor } from '../starter.ts'
import type { StoredFleet } from '../stored.ts'

export const resourcesOf = ({ policies }: StoredFleet, template: JsonObject, release?: string): Resources =>
  readResources([{ path: 'policies', text: policies ?? policiesFor(targetOf(template)) }], release)

/** What the fleet's policies do with its template, or why it goes nowhere. */
export function routingOf(resources: Resources, template: JsonObject): Routing | { error: string } {
  const { diagnostics, refused, clusters, overrides } = resources
  const unreadable = diagnostics.find(isError)
  if (unreadable) return { error: `The policies cannot be read: ${describeDiagnostic(unreadable)}` }
  const { policy, unclaimed, others } = claimOf(template, resources)
  if (!policy) {
    const reasons = [
      ...refused.map(({ key, faults }) => `${key} is refused: ${faults[0]?.summary}`),
      ...Object.entries(others).map(([key, reason]) => `${key}: ${reason}`),
    ]
    return { error: [`The ${template.kind} goes nowhere. ${unclaimed}`, ...reasons.slice(0, 3)].join(' ') }
  }
  const { placement, propagateDeps = false, schedulerName } = policy.spec
  if (schedulerName !== 'default-scheduler')
    return {
      error: `${policy.key} leaves it to the scheduler \`${schedulerName}\`, which Rulepad does not know.`,
    }
  return { placement, candidates: clusters, overrides, propagateDeps }
}
