import { type ComponentType, lazy } from 'react'
import type { View } from '../../workspace/workspace.ts'
import { KarmadaView } from '../karmada/karmada-view.tsx'

export const viewLabels: Record<View, string> = {
  karmada: 'Karmada',
  crd: 'CRD rules',
  placement: 'OCM placement',
}

/** What a newcomer is told that each view is for. */
export const viewPurposes: Record<View, string> = {
  karmada: "Rulepad runs Karmada's resource interpreter scripts in your browser, and finds their bugs.",
  crd: "Rulepad runs a CRD's CEL rules in your browser, as the Kubernetes API server would.",
  placement: 'Rulepad shows which clusters an Open Cluster Management Placement picks, and why.',
}

export const viewComponents: Record<View, ComponentType> = {
  karmada: KarmadaView,
  crd: lazy(async () => ({ default: (await import('../crd/crd-view.tsx')).CrdView })),
  placement: lazy(async () => ({ default: (await import('../placement/placement-view.tsx')).PlacementView })),
}
