import type { ReactNode } from 'react'
import { usePaged } from '../../controls/paged.tsx'
import { PAGE_SIZE, type SectionProps } from './ranking.tsx'
import './exclusions.css'

const stageNames = { set: 'Cluster set', predicate: 'Predicate', taint: 'Taint' }

export function Exclusions({ outcome: { excluded }, isShown }: SectionProps): ReactNode {
  const { shown, more } = usePaged(
    excluded.filter(({ name }) => isShown(name)),
    PAGE_SIZE,
  )
  if (shown.length === 0) return null
  return (
    <>
      <table className="placement-table placement-exclusions">
        <caption>Left out before scoring</caption>
        <tbody>
          {shown.map(({ name, stage, reason }) => (
            <tr key={name}>
              <th scope="row">{name}</th>
              <td>
                <span className="placement-tag">{stageNames[stage]}</span>
              </td>
              <td>{reason}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {more}
    </>
  )
}
