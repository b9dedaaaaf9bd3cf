import type { ReactNode } from 'react'
import { Count } from '../../controls/tabs.tsx'
import { useReview } from '../analysis.ts'

export function FleetBadge(): ReactNode {
  const findings = useReview().value?.findings ?? []
  return <Count of={findings.filter(({ story, severity }) => story && severity !== 'info').length} />
}
