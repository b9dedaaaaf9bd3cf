import type { ReactNode } from 'react'
import { Count } from '../../controls/tabs.tsx'
import { useFleetFindings } from './use-fleet.ts'

export function FleetBadge(): ReactNode {
  return <Count of={useFleetFindings().length} />
}
