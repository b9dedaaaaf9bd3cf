import { EMPTIES_DECISIONS, Misconfiguration } from '../misconfiguration.ts'
import type { ManagedCluster, Stored, Taint, Toleration } from '../model.ts'
import { readTime, writeTime } from '../time.ts'

/** From `from` on, a taint keeps its cluster out. -Infinity: it always has. */
export interface Bar {
  from: number
  reason: string
}

export function checkTolerations(placement: Stored<'Placement'>): void {
  for (const [i, { key, operator, value }] of (placement.spec.tolerations ?? []).entries()) {
    const fail = (message: string): never => {
      throw new Misconfiguration(message, placement, ['spec', 'tolerations', i], EMPTIES_DECISIONS)
    }
    if (!key && operator !== 'Exists') fail('If the key is empty, operator must be Exists.')
    if (value && operator === 'Exists') fail('If the operator is Exists, the value should be empty.')
  }
}

function fits({ effect, key, operator, value = '' }: Toleration, taint: Taint): boolean {
  if ((effect && effect !== taint.effect) || (key && key !== taint.key)) return false
  return operator === 'Exists' || ((operator || 'Equal') === 'Equal' && value === (taint.value ?? ''))
}

function endOf({ tolerationSeconds }: Toleration, { timeAdded }: Taint): number {
  if (tolerationSeconds === undefined) return Infinity
  const added = timeAdded ? readTime(timeAdded) : undefined
  // Go counts a duration in 64-bit nanoseconds, so more than 292 years wraps around.
  const nanos = BigInt.asIntN(64, BigInt(tolerationSeconds) * 1_000_000_000n)
  return added === undefined ? -Infinity : added + Number(nanos / 1_000_000n)
}

function barOf(taint: Taint, tolerations: Toleration[]): Bar {
  const name = `${taint.key}${taint.value ? `=${taint.value}` : ''}:${taint.effect}`
  const fitting = tolerations.filter((toleration) => fits(toleration, taint))
  const from = fitting.reduce((latest, toleration) => Math.max(latest, endOf(toleration, taint)), -Infinity)
  if (Number.isFinite(from)) return { from, reason: `The toleration of ${name} ended at ${writeTime(from)}.` }
  if (fitting.length > 0)
    return { from, reason: `The taint ${name} has no timeAdded, so its toleration is over.` }
  const unlessCurrent =
    taint.effect === 'NoSelectIfNew' ? ', and the cluster is not in the current decision' : ''
  return { from, reason: `The taint ${name} is not tolerated${unlessCurrent}.` }
}

/** The first taint to keep the cluster out, if one ever does. */
export function earliestBar(
  cluster: ManagedCluster,
  tolerations: Toleration[],
  isCurrent: boolean,
): Bar | undefined {
  return (cluster.spec?.taints ?? [])
    .filter(({ effect }) => effect === 'NoSelect' || (effect === 'NoSelectIfNew' && !isCurrent))
    .map((taint) => barOf(taint, tolerations))
    .filter(({ from }) => from < Infinity)
    .sort((a, b) => a.from - b.from || 0)[0]
}
