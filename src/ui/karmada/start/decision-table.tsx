import type { ReactNode } from 'react'
import type { Choices, Decision } from '../../../scaffold/decisions.ts'
import { Prose } from '../../controls/messages/prose.tsx'
import { usePaged } from '../../controls/paged.tsx'

interface DecisionTableProps {
  decisions: Decision[]
  /** They may be ahead of `decisions`. */
  choices: Choices
  onChoose: (decision: Decision, option: string) => void
  onVisit: (decision: Decision) => void
}

export function DecisionTable({ decisions, choices, onChoose, onVisit }: DecisionTableProps): ReactNode {
  const { shown, more } = usePaged(decisions, 200)
  const rowOf = (decision: Decision): ReactNode => {
    const { id, subject, options, chosen, why } = decision
    return (
      <tr key={id}>
        <th scope="row">
          <Prose text={subject} />
          {why && <small className="muted">{why}</small>}
        </th>
        <td>
          <select
            className="field"
            aria-label={id.replaceAll('`', '')}
            value={options.find((option) => option === choices[id]) ?? chosen}
            onFocus={() => onVisit(decision)}
            onChange={({ target }) => onChoose(decision, target.value)}
          >
            {options.map((option) => (
              <option key={option}>{option}</option>
            ))}
          </select>
        </td>
      </tr>
    )
  }
  return (
    <div>
      <table className="start-decisions" aria-label="Decisions">
        {[...new Set(shown.map(({ topic }) => topic))].map((topic) => (
          <tbody key={topic}>
            <tr>
              <th scope="rowgroup" colSpan={2}>
                {topic}
              </th>
            </tr>
            {shown.filter((decision) => decision.topic === topic).map(rowOf)}
          </tbody>
        ))}
      </table>
      {more}
    </div>
  )
}
