import { findHealth, type Health } from './find-health.ts'
import { findReferences, type Reference } from './find-references.ts'
import { findStatusFields, type StatusFields } from './find-status.ts'
import { findWorkload, type Workload } from './find-workload.ts'
import type { Resource } from './resource.ts'
import { findMemberFields } from './write-retain.ts'

/** Everything in a resource that a script can be written for. */
export interface Survey {
  workload: Workload
  references: Reference[]
  memberFields: string[]
  health?: Health
  status: StatusFields
}

export function surveyOf(resource: Resource): Survey {
  const workload = findWorkload(resource)
  const health = findHealth(resource, workload.replicas)
  return {
    workload,
    references: findReferences(resource.spec, workload.pods),
    memberFields: findMemberFields(resource.spec),
    health,
    status: findStatusFields(resource, health),
  }
}
