import type { ReactNode } from 'react'
import { Count } from '../../controls/tabs.tsx'
import { useFleet } from './use-fleet.ts'

export function FleetBadge(): ReactNode {
  const { value } = useFleet()
  return <Count of={value && 'findings' in value ? value.findings.length : 0} />
}
