import type { ReactNode } from 'react'
import { Mark, type MarkKind } from './mark.tsx'
import { Prose } from './prose.tsx'

interface CalloutProps {
  kind: MarkKind
  /** Prose, before any children. */
  text?: string
  /** Keeps its distance from the edges of a panel. */
  padded?: boolean
  children?: ReactNode
}

export function Callout({ kind, text, padded, children }: CalloutProps): ReactNode {
  return (
    <div className={`callout ${kind}${padded ? ' spaced' : ''}`}>
      <Mark kind={kind} />
      <div>
        {text && <Prose text={text} />}
        {children}
      </div>
    </div>
  )
}
