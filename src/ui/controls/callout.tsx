import type { ReactNode } from 'react'
import { Mark, type MarkKind } from './mark.tsx'

export function Callout({ kind, children }: { kind: MarkKind; children: ReactNode }): ReactNode {
  return (
    <div className={`callout ${kind}`}>
      <Mark kind={kind} />
      <div>{children}</div>
    </div>
  )
}
