import type { ReactNode } from 'react'
import type { CrdReview } from '../../views/crd/review.ts'
import { Announcement } from '../controls/answered.tsx'
import { Mark, type MarkKind } from '../controls/mark.tsx'
import { usePanels, useReview } from './state.ts'

function headlineOf({ verdict, isUpdate, errorCount, notChecked }: CrdReview): {
  kind: MarkKind
  text: string
} {
  const errors = `${errorCount.toLocaleString('en')} ${errorCount === 1 ? 'error' : 'errors'}`
  const request = isUpdate ? 'update' : 'object'
  if (verdict === 'no-crd') return { kind: 'unset', text: 'No CRD yet' }
  if (verdict === 'unreadable') return { kind: 'error', text: 'An input cannot be read' }
  if (verdict === 'crd-refused') return { kind: 'error', text: `The CRD is refused: ${errors}` }
  if (verdict === 'refused') return { kind: 'error', text: `The ${request} is refused: ${errors}` }
  if (notChecked.length > 0)
    return { kind: 'unchecked', text: 'No error found, but a part is not checked here' }
  return { kind: 'ok', text: `The ${verdict === 'stored' ? request : 'CRD'} is accepted` }
}

export function Headline({ review }: { review: CrdReview }): ReactNode {
  const { kind, text } = headlineOf(review)
  return (
    <>
      <Mark kind={kind} />
      <strong>{text}</strong>
    </>
  )
}

/** Keeps the verdict in sight where the editors and the result are different tabs. */
export function VerdictStrip(): ReactNode {
  const { value: review } = useReview()
  return (
    <button type="button" className="crd-strip" onClick={() => usePanels.setState({ compact: 'result' })}>
      {review ? <Headline review={review} /> : 'Show the result'}
    </button>
  )
}

export function VerdictAnnouncement(): ReactNode {
  const { value: review, failure } = useReview()
  return <Announcement text={failure ?? (review ? headlineOf(review).text : '')} />
}
