import type { ReactNode } from 'react'
import type { OperationRun } from '../../../worker/engines/karmada.ts'
import { highlight } from '../../controls/code/highlight.tsx'
import { usePaged } from '../../controls/paged.tsx'

/** What the script passed to `print`, with tables spelled out. */
export function Printed({ printed, printedCut }: Pick<OperationRun, 'printed' | 'printedCut'>): ReactNode {
  const { shown, more } = usePaged(printed, 200)
  return (
    <section className="printed" aria-label="Output">
      <h3 className="caption">Output{printedCut && ' (only the first 1 MiB is kept)'}</h3>
      <ol>
        {shown.map(({ line, detailed }, index) => (
          <li key={index}>
            <span className="muted">line {line}</span>
            <pre>{highlight(detailed)}</pre>
          </li>
        ))}
      </ol>
      {more}
    </section>
  )
}
