import type { ReactNode } from 'react'
import { verdictOf } from '../../text/verdict.ts'
import { countedWithCommas } from '../../text/words.ts'
import type { CrdReview } from '../../views/crd/review.ts'
import { Announcement, Strip } from '../controls/messages/answered.tsx'
import { Mark, type MarkKind } from '../controls/messages/mark.tsx'
import { usePanels, useReview } from './state.ts'

const requestNouns = { create: 'object', update: 'update', status: 'status update' }

/** "The CRD is", "All 3 objects are" or "1 of 3 objects is". */
function subject(some: number, all: number, noun: string): string {
  if (all === 1) return `The ${noun} is`
  const share = some === all ? 'All' : `${some.toLocaleString('en')} of`
  return `${share} ${countedWithCommas(all, noun)} ${some === 1 ? 'is' : 'are'}`
}

function headlineOf({ verdict, request: kind, counts, findings, notChecked }: CrdReview): {
  kind: MarkKind
  text: string
} {
  const { crds, refusedCrds, objects, refusedObjects, errors } = counts
  const request = objects === 1 ? requestNouns[kind] : 'object'
  if (verdict === 'no-crd') return { kind: 'unset', text: 'No CRD yet' }
  if (verdict === 'unreadable') return { kind: 'error', text: 'An input cannot be used' }
  if (verdict === 'crd-refused' || verdict === 'refused') {
    const refused =
      verdict === 'refused' ? subject(refusedObjects, objects, request) : subject(refusedCrds, crds, 'CRD')
    return { kind: 'error', text: `${refused} refused: ${countedWithCommas(errors, 'error')}` }
  }
  const accepted = `${verdict === 'stored' ? subject(objects, objects, request) : subject(crds, crds, 'CRD')} accepted`
  const { tone, headline } = verdictOf({ findings, notChecked }, accepted)
  return { kind: tone, text: headline.startsWith(accepted) ? headline : `${accepted}, with ${headline}` }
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

export function VerdictStrip(): ReactNode {
  const { value: review, stale } = useReview()
  return (
    <Strip stale={stale} onClick={() => usePanels.setState({ compact: 'result' })}>
      {review ? <Headline review={review} /> : 'Show the result'}
    </Strip>
  )
}

export function VerdictAnnouncement(): ReactNode {
  const { value: review, failure } = useReview()
  return <Announcement text={failure ?? (review ? headlineOf(review).text : '')} />
}
