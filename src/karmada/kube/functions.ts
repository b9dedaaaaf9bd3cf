/** The first Karmada minor release that has each. Apart from their guides, which a call need not load. */
export const kubeSince = {
  resourceAdd: '1.5',
  getResourceQuantity: '1.11',
  accuratePodRequirements: '1.5',
  getPodDependencies: '1.6',
}

export type KubeFunction = keyof typeof kubeSince
