import type { ComponentProps, ReactNode } from 'react'
import type { Answer } from '../../store/answers.ts'
import { Button } from '../button.tsx'
import { Callout } from './callout.tsx'
import { useBusy } from './use-busy.ts'

interface AnsweredProps<T> {
  answer: Answer<T>
  /** For an answer that takes a moment as a rule, or holds controls, and so fades later. */
  slow?: boolean
  /** Shown until the first answer. */
  waiting?: ReactNode
  children: (value: T) => ReactNode
}

/** Shows an engine's answer, faded and marked busy while it is out of date. */
export function Answered<T>({ answer, slow, waiting, children }: AnsweredProps<T>): ReactNode {
  const { value, failure, retry, stale } = answer
  return (
    <div className="answered" {...useBusy(stale, slow)}>
      {failure && (
        <Callout padded kind="error">
          {failure}{' '}
          <Button variant="link" disabled={stale} onClick={retry}>
            Retry
          </Button>
        </Callout>
      )}
      {value !== undefined ? children(value) : !failure && waiting}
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
  <button type="button" className="strip answered" {...useBusy(stale)} {...button} />
)
