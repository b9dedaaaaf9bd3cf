import type { ReactNode } from 'react'
import type { CrdInput } from '../../crd/submit.ts'
import type { Fix } from '../../text/diagnostic.ts'
import type { CrdFinding } from '../../views/crd/findings.ts'
import { Button } from '../controls/button.tsx'
import { Answered } from '../controls/messages/answered.tsx'
import { FixButton } from '../controls/messages/fix-button.tsx'
import { ProblemList } from '../controls/messages/problem-list.tsx'
import { ProblemsCount } from '../controls/messages/problems-count.tsx'
import { readOnly } from '../store/environment.ts'
import { applyFix, inputTitles, showIn, tryExample, useReview } from './state.ts'

export const InputFix = ({ input, fix }: { input: CrdInput; fix?: Fix }): ReactNode => (
  <FixButton fix={fix} stale={useReview().stale} apply={(chosen) => applyFix(input, chosen)} />
)

/** The way to the rule or keyword behind a finding, and to the inputs that show it. */
function Evidence({ finding: { cause, example } }: { finding: CrdFinding }): ReactNode {
  return (
    <>
      {cause && (
        <Button variant="link" onClick={() => showIn('crd', cause.range)}>
          Raised by {cause.keyword === 'rule' ? 'the rule' : cause.keyword} at CRD line{' '}
          {cause.range.start.line}
        </Button>
      )}
      {example && !readOnly && (
        <Button variant="link" once onClick={() => tryExample(example)}>
          Try that {example.old ? 'update' : 'object'}
        </Button>
      )}
    </>
  )
}

/** Two choices leave no room for a third action. */
const isCrowded = ({ choices = [] }: CrdFinding): boolean => choices.length > 1

export function ProblemActions({ finding }: { finding: CrdFinding }): ReactNode {
  const { place, fix, choices = [] } = finding
  return (
    <>
      {!isCrowded(finding) && <Evidence finding={finding} />}
      {(fix ? [fix] : choices).map((edit) => (
        <InputFix key={edit.title} input={place} fix={edit} />
      ))}
    </>
  )
}

export function ProblemsPanel(): ReactNode {
  const answer = useReview()
  return (
    <Answered answer={answer}>
      {({ findings, notChecked }) => (
        <ProblemList
          notChecked={notChecked}
          stale={answer.stale}
          problems={findings.map((finding) => ({
            // A compile error goes on to quote the rule, which only lines up in the result's fixed-width type.
            diagnostic: { ...finding, message: finding.message.replace(/\n \|.*/g, '') },
            place: inputTitles[finding.place],
            show: () => showIn(finding.place, finding.range),
            apply: (fix) => applyFix(finding.place, fix),
            [isCrowded(finding) ? 'details' : 'actions']: <Evidence finding={finding} />,
          }))}
        />
      )}
    </Answered>
  )
}

export const ProblemsBadge = (): ReactNode => <ProblemsCount findings={useReview().value?.findings} />
