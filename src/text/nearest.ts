import { distance } from 'fastest-levenshtein'

const fold = (name: string): string => name.toLowerCase().replace(/[-_ ]/g, '')

function sharedStart(a: string, b: string): number {
  let length = 0
  while (length < a.length && a[length] === b[length]) length++
  return length
}

function isTransposition(a: string, b: string): boolean {
  const i = sharedStart(a, b)
  return a[i] === b[i + 1] && a[i + 1] === b[i] && a.slice(i + 2) === b.slice(i + 2)
}

/** How far apart two folded names are, or Infinity when one is no likely slip for the other. */
function gap(a: string, b: string): number {
  const longest = Math.max(a.length, b.length)
  if (Math.abs(a.length - b.length) > longest / 2) return Infinity
  const edits = a !== b && isTransposition(a, b) ? 1 : distance(a, b)
  const isTypo = edits <= Math.min(3, Math.floor(longest / 4))
  const hasOtherEnding = sharedStart(a, b) >= Math.max(5, longest * 0.7)
  return isTypo || hasOtherEnding ? edits : Infinity
}

/** The candidate that `word` was most likely meant to be. Case and separators count for nothing. */
export function nearest(word: string, candidates: Iterable<string>): string | undefined {
  const folded = fold(word)
  let best: string | undefined
  let bestGap = Infinity
  for (const candidate of candidates) {
    const candidateGap = candidate === word ? Infinity : gap(folded, fold(candidate))
    if (candidateGap < bestGap) [best, bestGap] = [candidate, candidateGap]
  }
  return best
}
