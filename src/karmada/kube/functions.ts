import { behaviours } from '../behaviours.ts'

/** The first Karmada minor release that has each. Apart from their guides, which a call need not load. */
export const kubeSince = {
  resourceAdd: behaviours.kubeModule,
  getResourceQuantity: behaviours.kubeResourceQuantity,
  accuratePodRequirements: behaviours.kubeModule,
  getPodDependencies: behaviours.kubePodDependencies,
}

export type KubeFunction = keyof typeof kubeSince
