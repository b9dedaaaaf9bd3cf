import type { Row } from '../describe/row.ts'
import type { Trial } from '../search/input.ts'
import { type Both, onBoth, type Side, sides } from './pair.ts'

/** A row of `describe` that two versions do not share. A side is absent where its table has no such row. */
export interface ChangedRow extends Partial<Both<string>> {
  subject: string
}

const wordsOf = ({ does, detail }: Row): string => (detail ? `${does} (${detail})` : does)

/**
 * Two health scripts that agree may still get rows in other words. So `answerOf` tells what the other version answers
 * for a row's example, and the row has changed only if that differs.
 */
export function changedRows(
  tables: Both<Row[]>,
  answerOf?: (side: Side, trial: Trial) => string | undefined,
): ChangedRow[] {
  const subjects = new Set([...tables.after, ...tables.before].map(({ subject }) => subject))
  return [...subjects].flatMap((subject) => {
    const rows = onBoth((side) => tables[side].find((row) => row.subject === subject))
    const example = (rows.after ?? rows.before)?.shownBy
    const words = onBoth((side) =>
      answerOf && example ? answerOf(side, example) : rows[side] && wordsOf(rows[side]),
    )
    const isUnknown = answerOf && sides.some((side) => words[side] === undefined)
    // Away from its table, "otherwise" would seem to speak of every object.
    const named = subject === 'otherwise' && example ? example.name : subject
    return words.before === words.after || isUnknown ? [] : { subject: named, ...words }
  })
}
