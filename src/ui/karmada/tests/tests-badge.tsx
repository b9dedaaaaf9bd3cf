import type { ReactNode } from 'react'
import { Count } from '../../controls/tabs.tsx'
import { useCasesReview } from './use-cases-review.ts'

export function TestsBadge(): ReactNode {
  const verdicts = useCasesReview().value?.verdicts ?? []
  return <Count kind="error" of={verdicts.filter(({ status }) => status !== 'passed').length} />
}
