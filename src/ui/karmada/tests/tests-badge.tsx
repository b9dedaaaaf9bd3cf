import type { ReactNode } from 'react'
import { Count } from '../../controls/tabs.tsx'
import { useCaseReport } from '../analysis.ts'

export function TestsBadge(): ReactNode {
  const verdicts = useCaseReport().value?.verdicts ?? []
  return <Count kind="error" of={verdicts.filter(({ status }) => status !== 'passed').length} />
}
