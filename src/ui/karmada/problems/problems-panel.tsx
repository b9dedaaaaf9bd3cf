import { memo, type ReactNode, Suspense } from 'react'
import type { PageReview } from '../../../worker/engines/review.ts'
import { Answered } from '../../controls/messages/answered.tsx'
import { ProblemsCount } from '../../controls/messages/problems-count.tsx'
import type { Answer } from '../../store/answers.ts'
import { accountIn, useReview } from '../analysis.ts'
import { FindingList } from '../later.ts'

const checking = (
  <p className="problems-coverage" aria-busy>
    Checking…
  </p>
)

/** The problems of the whole workspace. */
const Problems = memo(function Problems(answer: Answer<PageReview>): ReactNode {
  return (
    <Answered answer={answer} slow waiting={checking}>
      {({ findings, notChecked, isBlank }) =>
        isBlank ? (
          <p className="problems-coverage">There is no script to check yet.</p>
        ) : (
          <Suspense fallback={checking}>
            <FindingList findings={findings} notChecked={notChecked} stale={answer.stale} />
          </Suspense>
        )
      }
    </Answered>
  )
})

export const ProblemsPanel = (): ReactNode => <Problems {...useReview()} />

export const ProblemsBadge = (): ReactNode => <ProblemsCount {...accountIn(useReview())} />
