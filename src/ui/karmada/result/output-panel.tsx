import type { ReactNode } from 'react'
import type { OperationRun } from '../../../worker/engines/karmada.ts'
import { highlight } from '../../controls/code/highlight.tsx'
import { Count } from '../../controls/layout/tabs.tsx'
import { Answered } from '../../controls/messages/answered.tsx'
import { usePaged } from '../../controls/paged.tsx'
import { useCurrentRun } from '../analysis.ts'

function PrintedLines({ printed }: Pick<OperationRun, 'printed'>): ReactNode {
  const { shown, more } = usePaged(printed, 200)
  return (
    <>
      <ol className="printed">
        {shown.map(({ line, detailed }, index) => (
          <li key={index}>
            <span className="muted">line {line}</span>
            <pre>{highlight(detailed)}</pre>
          </li>
        ))}
      </ol>
      {more}
    </>
  )
}

/** `inline`: under the result, where it takes no room unless something was printed. */
export function OutputPanel({ inline }: { inline?: boolean }): ReactNode {
  const answer = useCurrentRun()
  if (answer.value?.printed.length) {
    return (
      <Answered answer={answer}>
        {({ printed, printedCut }) => (
          <>
            {inline && <h3 className="printed-heading">Output</h3>}
            {printedCut && (
              <p className="padded muted">The script printed more than 1 MiB. The rest is not kept.</p>
            )}
            <PrintedLines printed={printed} />
          </>
        )}
      </Answered>
    )
  }
  return (
    !inline && (
      <p className="padded muted">
        What the script passes to <code>print</code> appears here, with tables spelled out.
      </p>
    )
  )
}

export function OutputCount(): ReactNode {
  return <Count of={useCurrentRun().value?.printed.length ?? 0} />
}
