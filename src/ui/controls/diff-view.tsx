import { type ReactNode, useState } from 'react'
import type { DiffLine } from '../../text/line-diff.ts'
import { CodeLine } from './code-block.tsx'
import { usePaged } from './paged.tsx'

const CONTEXT = 3
/** A short text is easier to read whole. */
const SHORT = 20

const tags = { added: 'ins', removed: 'del', same: 'div' } as const
const signs = { added: '+', removed: '-', same: ' ' }

export const hasChanges = (lines: DiffLine[] = []): boolean => lines.some(({ change }) => change !== 'same')

/** Replaces each long unchanged stretch by its number of lines. */
function fold(lines: DiffLine[]): (DiffLine | number)[] {
  const rows: (DiffLine | number)[] = []
  lines.forEach((line, index) => {
    const around = lines.slice(Math.max(0, index - CONTEXT), index + CONTEXT + 1)
    const last = rows.at(-1)
    if (hasChanges(around)) rows.push(line)
    else if (typeof last === 'number') rows[rows.length - 1] = last + 1
    else rows.push(1)
  })
  return rows
}

export function DiffView({ lines }: { lines: DiffLine[] }): ReactNode {
  const [whole, setWhole] = useState(false)
  const folds = !whole && lines.length > SHORT && hasChanges(lines)
  const { shown, more } = usePaged(folds ? fold(lines) : lines, 400)
  return (
    <>
      <div className="code diff">
        {shown.map((row, index) => {
          if (typeof row === 'number') {
            return (
              <button key={index} type="button" className="diff-fold" onClick={() => setWhole(true)}>
                {row} unchanged {row === 1 ? 'line' : 'lines'}
              </button>
            )
          }
          const Tag = tags[row.change]
          return (
            <Tag key={index} className="diff-line">
              <span className="diff-sign">{signs[row.change]}</span>
              <CodeLine text={row.text} language="yaml" />
            </Tag>
          )
        })}
      </div>
      {more}
    </>
  )
}
