import type { ReactNode } from 'react'
import type { CrdProblem } from '../../crd/review/problems.ts'
import type { CrdInput } from '../../crd/submit.ts'
import { type Fix, isError } from '../../text/diagnostic.ts'
import { Answered } from '../controls/answered.tsx'
import { Button } from '../controls/button.tsx'
import { ProblemList } from '../controls/problem-list.tsx'
import { Count } from '../controls/tabs.tsx'
import { readOnly } from '../store/environment.ts'
import { applyFix, inputTitles, showIn, useReview } from './state.ts'

export function FixButton({ input, fix }: { input: CrdInput; fix: Fix }): ReactNode {
  // An edit made for an older text would land in the wrong place.
  const { stale } = useReview()
  return (
    <Button variant="link" disabled={stale || readOnly} onClick={() => applyFix(input, fix)}>
      {fix.title}
    </Button>
  )
}

/** The way to the rule or keyword behind a problem, and its fix. */
export function ProblemActions({ problem: { input, cause, fix } }: { problem: CrdProblem }): ReactNode {
  return (
    <>
      {cause && (
        <Button variant="link" onClick={() => showIn('crd', cause.range)}>
          Raised by {cause.keyword === 'rule' ? 'the rule' : cause.keyword} at CRD line{' '}
          {cause.range.start.line}
        </Button>
      )}
      {fix && <FixButton input={input} fix={fix} />}
    </>
  )
}

export function ProblemsPanel(): ReactNode {
  return (
    <Answered answer={useReview()}>
      {({ problems }) => (
        <ProblemList
          problems={problems.map((problem) => ({
            // A compile error goes on to quote the rule, which only lines up in the result's fixed-width type.
            diagnostic: { ...problem, message: problem.message.replace(/\n \|.*/g, '') },
            place: inputTitles[problem.input],
            show: () => showIn(problem.input, problem.range),
            actions: <ProblemActions problem={problem} />,
          }))}
        />
      )}
    </Answered>
  )
}

export function ProblemsCount(): ReactNode {
  const counted = useReview().value?.problems.filter(({ severity }) => severity !== 'info') ?? []
  return <Count of={counted.length} kind={counted.some(isError) ? 'error' : 'plain'} />
}
