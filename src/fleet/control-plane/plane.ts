import type { JsonObject } from '../../kube/json.ts'
import type { Controllers } from './controllers.ts'
import type { Cluster, Moment } from './state.ts'

/** A queue of Karmada's that has at most the template in it. */
export type TemplateTask = 'detect' | 'schedule' | 'writeWorks' | 'aggregate' | 'distribute'

/** What the controllers have yet to do. */
export class Queues {
  readonly template = new Set<TemplateTask>()
  readonly execute = new Set<string>()
  readonly reflect = new Set<string>()
}

/** The control plane while it works: what is stored, what is due, and what has failed and will be tried again. */
export interface Plane extends Controllers, Omit<Moment, 'refused'> {
  clusters: Map<string, Cluster>
  due: Queues
  retries: Queues
  /** The control plane's other objects. Absent: whatever a dependency names is taken to exist. */
  others?: JsonObject[]
  /** Whether manifests leave out their cluster's name, so that equal clusters share their calls. */
  isAnonymous: boolean
}

export function changeCluster(
  { clusters }: Plane,
  name: string,
  { calls, ...change }: Partial<Cluster>,
): void {
  const old = clusters.get(name)
  clusters.set(name, { ...old, ...change, calls: { ...old?.calls, ...calls } })
}
