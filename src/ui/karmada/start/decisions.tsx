import { type ReactNode, useState } from 'react'
import type { Choices, Decision } from '../../../scaffold/decisions.ts'
import { groupBy } from '../../../text/collections.ts'
import { counted } from '../../../text/words.ts'
import { Prose } from '../../controls/messages/prose.tsx'
import { usePaged } from '../../controls/paged.tsx'

interface DecisionsProps {
  decisions: Decision[]
  /** They may be ahead of `decisions`. */
  choices: Choices
  onChoose: (decision: Decision, option: string) => void
  onVisit: (decision: Decision) => void
}

function Table({
  title,
  decisions,
  choices,
  onChoose,
  onVisit,
}: DecisionsProps & { title: string }): ReactNode {
  const { shown, more } = usePaged(decisions, 200)
  const rowOf = (decision: Decision): ReactNode => {
    const { id, subject, options, labels, chosen, why } = decision
    return (
      <tr key={id}>
        <th scope="row">
          <Prose text={subject} />
          {why && (
            <small className="muted">
              <Prose text={why} />
            </small>
          )}
        </th>
        <td>
          <select
            className="field"
            aria-label={`${decision.topic}: ${subject.replaceAll('`', '')}`}
            value={options.find((option) => option === choices[id]) ?? chosen}
            onFocus={() => onVisit(decision)}
            onChange={({ target }) => onChoose(decision, target.value)}
          >
            {options.map((option) => (
              <option key={option} value={option}>
                {labels[option]}
              </option>
            ))}
          </select>
        </td>
      </tr>
    )
  }
  return (
    <>
      <table className="start-decisions" aria-label={title}>
        <tbody>{shown.map(rowOf)}</tbody>
      </table>
      {more}
    </>
  )
}

function Fold({ title, ...props }: DecisionsProps & { title: string }): ReactNode {
  const [isOpen, setOpen] = useState(false)
  return (
    <details className="start-fold" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>
        {title} <span className="muted">({counted(props.decisions.length, 'more decision')})</span>
      </summary>
      {isOpen && <Table title={title} {...props} />}
    </details>
  )
}

/** The few decisions that can do harm, and the rest folded by topic. */
export function Decisions({ decisions, ...props }: DecisionsProps): ReactNode {
  const key = decisions.filter(({ isKey }) => isKey)
  const others = decisions.filter(({ isKey }) => !isKey)
  return (
    <div>
      {key.length > 0 && <Table title="Decisions" decisions={key} {...props} />}
      {groupBy(others, ({ topic }) => topic).map((group) => (
        <Fold key={group[0].topic} title={group[0].topic} decisions={group} {...props} />
      ))}
    </div>
  )
}
