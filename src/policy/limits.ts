import type { Resources } from './resources.ts'

const MAX_TEMPLATES = 20_000
const MAX_POLICIES = 2_000
const MAX_MANIFESTS = 1_000_000

/** Why there is too much to render, if there is. */
export function sizeRefusal({ templates, propagation, overrides, clusters }: Resources): string | undefined {
  const sizes: [count: number, limit: number, what: string][] = [
    [templates.length, MAX_TEMPLATES, 'templates'],
    [propagation.length + overrides.length, MAX_POLICIES, 'policies'],
    [templates.length * clusters.length, MAX_MANIFESTS, 'pairs of a template and a cluster'],
  ]
  const [count, limit, what] = sizes.find(([count, limit]) => count > limit) ?? []
  return what && `There are ${count} ${what}, and the limit is ${limit}. Render fewer at a time.`
}
