import { groupBy } from '../../text/collections.ts'
import { counted } from '../../text/words.ts'
import { asNote, type Gap, type Line } from '../read/files.ts'

/** Up to this many are each worth their line. */
const FEW = 5

/** What was not checked, in one line for each cause: its first place, and how many more there are. */
export function summedUp(gaps: Gap[]): Line[] {
  if (gaps.length <= FEW) return gaps.map(asNote)
  return groupBy(gaps, ({ id }) => id).map((group) => {
    const [first] = group
    const files = new Set(group.map(({ path }) => path)).size
    const more = ` (the first of ${group.length} in ${counted(files, 'file')}; --details lists them all)`
    return asNote(group.length > 1 ? { ...first, message: first.message + more } : first)
  })
}

/** Two readers may stumble over one line. */
export const distinct = (gaps: Gap[]): Gap[] =>
  groupBy(gaps, ({ path, range, message }) => `${path} ${range?.start.line} ${message}`).map(
    ([first]) => first,
  )
