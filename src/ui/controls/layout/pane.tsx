import type { ComponentProps, ReactNode } from 'react'

interface PaneProps {
  title: string
  /** Quiet text after the title. */
  note?: ReactNode
  actions?: ReactNode
  children: ReactNode
}

/** A titled region that fills its parent. */
export function Pane({ title, note, actions, children }: PaneProps): ReactNode {
  return (
    <section className="pane" aria-label={title}>
      <div className="bar">
        <h2>{title}</h2>
        {note && <span className="caption clipped">{note}</span>}
        {actions && <div className="bar-actions">{actions}</div>}
      </div>
      {children}
    </section>
  )
}

export const Scrollable = (props: ComponentProps<'section'>): ReactNode => (
  // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
  <section tabIndex={0} {...props} />
)
