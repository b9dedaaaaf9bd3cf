import type { ReactNode } from 'react'
import type { OperationRun } from '../../../worker/engines/karmada.ts'
import type { ShownResult } from '../../../worker/engines/shown-results.ts'
import { Announcement, Strip } from '../../controls/messages/answered.tsx'
import { Mark, type MarkKind } from '../../controls/messages/mark.tsx'
import type { Answer } from '../../store/answers.ts'
import { useCurrentRun } from '../analysis.ts'
import { showTab } from '../panels.ts'

const LONGEST_SUMMARY = 200

const onOneLine = (yaml: string): string => yaml.slice(0, LONGEST_SUMMARY).trim().replace(/\n\s*/g, ' ')

function summarize({ key, yaml, diff }: ShownResult): string {
  if (!diff) return `${key}: ${onOneLine(yaml)}`
  const textOf = (kind: string): string =>
    onOneLine(diff.flatMap(({ change, text }) => (change === kind ? text : [])).join('\n'))
  const [added, removed] = [textOf('added'), textOf('removed')]
  return added ? `${key} with ${added}` : removed ? `${key} without ${removed}` : `${key}: unchanged`
}

function summaryOf({ value: run, failure }: Answer<OperationRun>): [MarkKind, string] {
  if (!run) return failure ? ['error', failure] : ['pending', 'Running']
  if (run.error)
    return [run.status === 'declined' ? 'unchecked' : 'error', run.error.message.slice(0, LONGEST_SUMMARY)]
  if (run.status === 'unset') return ['unset', 'This operation has no script']
  if (run.status === 'no-input') return ['warning', 'An input is missing or cannot be read']
  if (run.mismatch) return ['warning', run.mismatch.message]
  return ['ok', run.shown.map(summarize).join(', ')]
}

export function ResultAnnouncement(): ReactNode {
  return <Announcement text={summaryOf(useCurrentRun())[1]} />
}

export function ResultStrip(): ReactNode {
  const answer = useCurrentRun()
  const [kind, text] = summaryOf(answer)
  return (
    <Strip stale={answer.stale} onClick={() => showTab('result')}>
      <Mark kind={kind} />
      <code className="clipped">{text}</code>
    </Strip>
  )
}
