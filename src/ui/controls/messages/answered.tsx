import type { ComponentProps, ReactNode } from 'react'
import type { Answer } from '../../store/answers.ts'
import { Callout } from './callout.tsx'

interface AnsweredProps<T> {
  answer: Answer<T>
  children: (value: T) => ReactNode
}

/** Shows an engine's answer, faded and marked busy while it is out of date. */
export function Answered<T>({ answer: { value, failure, stale }, children }: AnsweredProps<T>): ReactNode {
  return (
    <div className="answered" aria-busy={stale}>
      {failure && (
        <Callout padded kind="error">
          {failure}
        </Callout>
      )}
      {value !== undefined && children(value)}
    </div>
  )
}

/** Tells a screen reader whenever `text` changes. */
export function Announcement({ text }: { text: string }): ReactNode {
  return (
    <div className="visually-hidden" role="status">
      {text}
    </div>
  )
}

/** Keeps a result in sight while its tab is not. */
export const Strip = ({ stale, ...button }: ComponentProps<'button'> & { stale: boolean }): ReactNode => (
  <button type="button" className="strip answered" aria-busy={stale} {...button} />
)
