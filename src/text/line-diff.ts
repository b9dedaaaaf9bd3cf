import { diffArrays } from 'diff/lib/diff/array.js'

export interface DiffLine {
  change: 'added' | 'removed' | 'same'
  text: string
}

/** The search is quadratic in the number of edits; past this many the texts are shown as replaced. */
const MAX_EDITS = 2000

const linesOf = (text: string): string[] => (text === '' ? [] : text.replace(/\n$/, '').split('\n'))

export function lineDiff(before: string, after: string): DiffLine[] {
  const [old, current] = [linesOf(before), linesOf(after)]
  const parts = diffArrays(old, current, { maxEditLength: MAX_EDITS }) ?? [
    { value: old, added: false, removed: true },
    { value: current, added: true, removed: false },
  ]
  return parts.flatMap(({ value, added, removed }) =>
    value.map((text): DiffLine => ({ change: added ? 'added' : removed ? 'removed' : 'same', text })),
  )
}
