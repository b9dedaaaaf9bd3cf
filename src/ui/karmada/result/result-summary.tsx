import type { ReactNode } from 'react'
import type { OperationRun } from '../../../worker/engines/karmada.ts'
import type { ShownResult } from '../../../worker/engines/shown-results.ts'
import { Announcement } from '../../controls/answered.tsx'
import { Mark, type MarkKind } from '../../controls/mark.tsx'
import type { Answer } from '../../store/answers.ts'
import { useCurrentRun } from '../analysis.ts'
import { showTab } from '../panels.ts'

const LONGEST_SUMMARY = 200

function summarize(result: ShownResult): string {
  const { key, yaml, diff } = result
  if (!diff) return `${key}: ${yaml.slice(0, LONGEST_SUMMARY).trim().replace(/\n\s*/g, ' ')}`
  const count = (kind: string): number => diff.filter(({ change }) => change === kind).length
  return `${key}: lines added ${count('added')}, removed ${count('removed')}`
}

function summaryOf({ value: run, failure }: Answer<OperationRun>): [MarkKind, string] {
  if (!run) return failure ? ['error', failure] : ['pending', 'Running']
  if (run.error) return ['error', run.error.message.slice(0, LONGEST_SUMMARY)]
  if (run.status === 'unset') return ['unset', 'This operation has no script']
  if (run.status === 'no-input') return ['warning', 'An input is missing or cannot be read']
  if (run.mismatch) return ['warning', run.mismatch.message]
  return ['ok', run.shown.map(summarize).join(', ')]
}

export function ResultAnnouncement(): ReactNode {
  return <Announcement text={summaryOf(useCurrentRun())[1]} />
}

/** Keeps the result in sight while its tab is not. */
export function ResultStrip(): ReactNode {
  const answer = useCurrentRun()
  const [kind, text] = summaryOf(answer)
  return (
    <button
      type="button"
      className="result-strip answered"
      aria-busy={answer.stale}
      onClick={() => showTab('result')}
    >
      <Mark kind={kind} />
      <code>{text}</code>
    </button>
  )
}
