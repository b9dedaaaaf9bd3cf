import type { Choices } from './decisions.ts'
import { chooseHealth, type Health } from './health/choose.ts'
import type { Resource } from './resource.ts'
import { findReferences, type References } from './spec/references.ts'
import { findRetained, type Retained } from './spec/retain.ts'
import { findWorkload, type Workload } from './spec/workload.ts'
import { findMerges, type Merge } from './status/merges.ts'

/** Everything in a resource that a script can be written for. */
export interface Survey {
  workload: Workload
  references: References
  retained: Retained
  health: Health
  merges: Merge[]
}

export function surveyOf(resource: Resource, choices: Choices): Survey {
  const workload = findWorkload(resource, choices)
  return {
    workload,
    references: findReferences(resource, workload.pods, choices),
    retained: findRetained(resource, choices),
    health: chooseHealth(resource, workload.replicas, choices),
    merges: findMerges(resource.status, resource, choices),
  }
}
