import type { ReactNode } from 'react'

/** `to` is a page of the manual that the build puts beside the app, such as `findings.html#bad-return`. */
export const manualUrl = (to: string): string => new URL(`docs/${to}`, document.baseURI).href

export function ManualLink({ to, children }: { to: string; children: ReactNode }): ReactNode {
  return (
    <a href={manualUrl(to)} target="_blank" rel="noreferrer">
      {children}
    </a>
  )
}

export const AnswersAs = ({ to, system }: { to: string; system: string }): ReactNode => (
  <span className="answers-as caption">
    answers as <ManualLink to={to}>{system}</ManualLink>
  </span>
)
