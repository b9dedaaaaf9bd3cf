import type { Operation } from '../operations.ts'
import { aggregateStatus } from './aggregate-status.ts'
import type { Documented } from './guide.ts'
import { interpretComponent } from './interpret-component.ts'
import { interpretDependency } from './interpret-dependency.ts'
import { interpretHealth } from './interpret-health.ts'
import { interpretReplica } from './interpret-replica.ts'
import { interpretStatus } from './interpret-status.ts'
import { retain } from './retain.ts'
import { reviseReplica } from './revise-replica.ts'

/** Apart from the table of operations, so that a result does not wait for this prose to be downloaded. */
export const documented: Record<Operation, Documented> = {
  Retain: retain,
  InterpretReplica: interpretReplica,
  InterpretComponent: interpretComponent,
  ReviseReplica: reviseReplica,
  InterpretStatus: interpretStatus,
  AggregateStatus: aggregateStatus,
  InterpretHealth: interpretHealth,
  InterpretDependency: interpretDependency,
}
