import { ChevronDown, ChevronRight } from 'lucide-react'
import type { MouseEvent, ReactNode } from 'react'
import { create } from 'zustand'
import type { Moment, Row } from '../../../lua/debug/moment.ts'
import type { StepPlace } from '../../../lua/debug/recording.ts'
import { highlight } from '../../controls/code/highlight.tsx'
import { usePaged } from '../../controls/paged.tsx'

const CHANGES_SHOWN = 3
/** A table can hold itself. */
const DEEPEST_OPENED = 4

/** The tables that the user opened or closed, by path, which outlast a variable's scope. */
const useToggled = create<Record<string, boolean>>(() => ({}))

interface TreeProps {
  moment: Moment
  /** Tells this tree's tables from those of the others. */
  path: string
  /** With it, a field leads to the line that wrote it, and changes are not marked. */
  go?: (place: StepPlace) => void
  depth?: number
}

const nameOf = ({ key }: Row): string => key.replace(/^\./, '')

function Text({
  row,
  moment,
  isOpen,
  marks,
}: {
  row: Row
  moment: Moment
  isOpen?: boolean
  marks: boolean
}): ReactNode {
  const { value, was } = row
  return (
    <>
      <span className="token-key">{nameOf(row)}</span>{' '}
      {!isOpen && (
        <span className={typeof value === 'number' ? 'debug-value clipped muted' : 'debug-value'}>
          {typeof value === 'number' ? moment.preview(value) : highlight(value, 'lua')}
        </span>
      )}{' '}
      {marks && was !== undefined && (
        <span className="debug-note clipped">
          {was === 'nil' ? 'new' : typeof was === 'number' ? 'changed' : `was ${was}`}
        </span>
      )}
    </>
  )
}

function Branch({ row, moment, path: above, go, depth = 0 }: TreeProps & { row: Row }): ReactNode {
  const { value, was, by } = row
  const path = above + row.key
  const table = typeof value === 'number' && moment.fields(value).length > 0 ? value : undefined
  const changes = table === undefined ? [] : moment.changesIn(table)
  const opensItself = go !== undefined && depth < DEEPEST_OPENED && (depth === 0 || changes.length > 0)
  const isOpen = useToggled((toggled) => toggled[path] ?? opensItself) && table !== undefined
  const text = <Text row={row} moment={moment} isOpen={isOpen} marks={!go} />
  const link = go && by && <span className="debug-link">line {by.line}</span>
  // A first click moves the rows, so the second half of a double click would land on another one.
  const follow = (event: MouseEvent): void => {
    if (by && event.detail < 2) go?.(by)
  }
  const Chevron = isOpen ? ChevronDown : ChevronRight
  const hidden = go || isOpen || was !== undefined ? [] : changes

  return (
    <li>
      <div className={!go && was !== undefined ? 'debug-row changed' : 'debug-row'}>
        {table !== undefined ? (
          <>
            <button
              type="button"
              aria-expanded={isOpen}
              onClick={() => useToggled.setState({ [path]: !isOpen })}
            >
              <Chevron size={12} aria-hidden />
              {text}
            </button>
            {link && (
              <button type="button" aria-label={`${nameOf(row)}, line ${by?.line}`} onClick={follow}>
                {link}
              </button>
            )}
          </>
        ) : link ? (
          <button type="button" className="leaf" onClick={follow}>
            {text} {link}
          </button>
        ) : (
          <div className="leaf">{text}</div>
        )}
      </div>
      {isOpen && (
        <ValueTree rows={moment.fields(table)} moment={moment} path={path} go={go} depth={depth + 1} />
      )}
      {hidden.length > 0 && (
        <ul>
          {hidden.slice(0, CHANGES_SHOWN).map((change) => (
            <li key={change.key} className="debug-row changed">
              <div className="leaf">
                <Text row={change} moment={moment} marks />
              </div>
            </li>
          ))}
          {hidden.length > CHANGES_SHOWN && (
            <li className="debug-row muted">
              <div className="leaf">and {hidden.length - CHANGES_SHOWN} more changed</div>
            </li>
          )}
        </ul>
      )}
    </li>
  )
}

export function ValueTree({ rows, ...tree }: TreeProps & { rows: Row[] }): ReactNode {
  const { shown, more } = usePaged(rows, 50)
  return (
    <>
      <ul className="debug-tree">
        {shown.map((row, index) => (
          <Branch key={index} row={row} {...tree} />
        ))}
      </ul>
      {more}
    </>
  )
}
