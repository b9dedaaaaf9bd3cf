import { type ReactNode, useState } from 'react'
import type { DiffLine } from '../../../text/line-diff.ts'
import { counted } from '../../../text/words.ts'
import { Button } from '../button.tsx'
import { usePaged } from '../paged.tsx'
import { changesInPlace } from './changes-in-place.ts'
import { CodeLine } from './code-block.tsx'

/** Fewer lines than this are not worth a button. */
const FEWEST_HIDDEN = 4

const tags = { added: 'ins', removed: 'del', same: 'div' } as const
const signs = { added: '+', removed: '-', same: ' ' }

export const hasChanges = (lines: DiffLine[] = []): boolean => lines.some(({ change }) => change !== 'same')

/** A diff of YAML: what changed, under the keys that lead to it, with the whole text one click away. */
export function DiffView({ lines }: { lines: DiffLine[] }): ReactNode {
  const [whole, setWhole] = useState(false)
  const changes = changesInPlace(lines)
  const brief = lines.length - changes.length < FEWEST_HIDDEN ? lines : changes
  const { shown, more } = usePaged(whole ? lines : brief, 400)
  const hidden = lines.length - brief.length
  return (
    <>
      <div className="code diff verbatim">
        {shown.map(({ change, text }, index) => {
          const Tag = tags[change]
          return (
            <Tag key={index} className="diff-line">
              <span className="diff-sign">{signs[change]}</span>
              <CodeLine text={text} language="yaml" />
            </Tag>
          )
        })}
      </div>
      {more}
      {hidden > 0 && (
        <div className="diff-fold">
          <Button variant="link" aria-expanded={whole} onClick={() => setWhole(!whole)}>
            {whole ? 'Hide' : 'Show'} {counted(hidden, 'unchanged line')}
          </Button>
        </div>
      )}
    </>
  )
}
