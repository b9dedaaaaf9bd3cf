import { has } from '../../karmada/releases.ts'
import { compareBytes } from '../../kube/go-text.ts'
import { groupBy } from '../../text/collections.ts'
import type { Assignment } from '../model.ts'

export interface Weighted {
  name: string
  weight: number
}

type Share = Weighted & Assignment

export interface Division {
  /** By name. A share may be 0. */
  shares: Assignment[]
  /** Groups of clusters whose shares could as well be the other way round. */
  ties: string[][]
}

export interface DivideOptions {
  /** The template's. It settles the last tie. */
  uid?: string
  release?: string
}

/** The lowest bit of the 32-bit FNV-1a hash, which its odd multiplier never changes. */
const hashesOdd = (uid: string): boolean =>
  new TextEncoder().encode(uid).reduce((bit, byte) => bit ^ (byte & 1), 1) === 1

/** Each next replica goes to the highest `weight / (2 × assigned + 1)`, then to fewer assigned, then to the first. */
function byWebster(shares: Share[], total: number, sum: number): void {
  // No share can be below this, which leaves about two turns for each cluster however large the total is.
  for (const share of shares)
    share.replicas = Math.max(Math.floor((share.weight * (total - shares.length / 2)) / sum - 0.5), 0)
  const priority = ({ weight, replicas }: Share): number => weight / (2 * replicas + 1)
  for (let left = shares.reduce((rest, { replicas }) => rest - replicas, total); left > 0; left--) {
    const next = shares.reduce((best, share) =>
      (priority(share) - priority(best) || best.replicas - share.replicas) > 0 ? share : best,
    )
    next.replicas++
  }
}

/** Each gets its quota rounded down, and the heaviest get what is left, one each. */
function byHeaviest(shares: Share[], total: number, sum: number): void {
  for (const share of shares) share.replicas = Math.floor((share.weight * total) / sum)
  const left = shares.reduce((rest, { replicas }) => rest - replicas, total)
  for (const share of shares.toSorted((a, b) => b.weight - a.weight).slice(0, left)) share.replicas++
}

/** Where a tie is left open, the first name gets the extra replica. */
export function divide(total: number, weights: Weighted[], { uid, release }: DivideOptions = {}): Division {
  const sum = weights.reduce((all, { weight }) => all + weight, 0)
  const shares = weights
    .map(({ name, weight }) => ({ name, weight, replicas: 0 }))
    .sort((a, b) => compareBytes(a.name, b.name))
  const isWebster = has(release, 'websterDivision')
  if (sum > 0 && total > 0) {
    if (isWebster) byWebster(uid && hashesOdd(uid) ? shares.toReversed() : shares, total, sum)
    else byHeaviest(shares, total, sum)
  }
  // The older method settles a tie at random.
  const unsettled = uid && isWebster ? [] : groupBy(shares, ({ weight }) => weight)
  return {
    shares: shares.map(({ name, replicas }) => ({ name, replicas })),
    ties: unsettled
      .filter(([first, ...rest]) => rest.some(({ replicas }) => replicas !== first.replicas))
      .map((group) => group.map(({ name }) => name)),
  }
}
