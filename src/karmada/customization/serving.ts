import { compareBytes } from '../../kube/go-text.ts'
import type { Draft, Target } from '../model.ts'
import type { Operation } from '../operations.ts'

/** Kubernetes reads `v1` as `/v1`, and drops an apiVersion with several slashes altogether. */
function groupVersion({ apiVersion }: Target): string {
  const parts = apiVersion.split('/')
  if (parts.length > 2) return '/'
  return parts.length === 1 ? `/${apiVersion}` : apiVersion
}

const isSameTarget = (a: Target, b: Target): boolean =>
  a.kind === b.kind && groupVersion(a) === groupVersion(b)

/** Dependency scripts add up. Every other operation has room for one script per target. */
export const isExclusive = (operation: Operation): boolean => operation !== 'InterpretDependency'

/** The customizations whose scripts Karmada runs for an operation on a target, in that order. */
export function servers<T extends Draft>(
  customizations: readonly T[],
  target: Target,
  operation: Operation,
): T[] {
  const candidates = customizations
    .filter((candidate) => candidate.scripts[operation] && isSameTarget(candidate.target, target))
    .sort((a, b) => compareBytes(a.name, b.name))
  return isExclusive(operation) ? candidates.slice(0, 1) : candidates
}
