import { type ComponentType, lazy } from 'react'
import type { View } from '../../workspace/workspace.ts'
import { KarmadaView } from '../karmada/karmada-view.tsx'

export const viewLabels: Record<View, string> = {
  karmada: 'Karmada',
  crd: 'CRD rules',
  placement: 'Placement',
}

export const viewComponents: Record<View, ComponentType> = {
  karmada: KarmadaView,
  crd: lazy(async () => ({ default: (await import('../crd/crd-view.tsx')).CrdView })),
  placement: lazy(async () => ({ default: (await import('../placement/placement-view.tsx')).PlacementView })),
}
