import type { Chain } from '../karmada/chain/chain.ts'
import type { JsonObject } from '../kube/json.ts'
import type { Unchecked } from '../text/diagnostic.ts'
import type { History } from './changes.ts'
import type { Claim } from './claim.ts'
import type { Workload } from './model.ts'
import type { Schedule } from './scheduler/schedule.ts'

/** What one cluster gets. Without `object` and `failure`, it could not be worked out. */
export interface Delivery extends History {
  /** Its share. Absent: it only follows another template as a dependency. */
  replicas?: number
}

/** All that happens to one template. */
export interface Outcome {
  key: string
  /** As the control plane stores it. */
  template: JsonObject
  chain: Chain
  claim: Claim
  workload?: Workload
  /** Why a claimed template has no binding, or a binding that nobody schedules. */
  stopped?: string
  schedule?: Schedule
  /** The templates whose dependency it is, by cluster. */
  requiredBy: Map<string, string[]>
  deliveries: Map<string, Delivery>
  notChecked: Unchecked[]
}
