import { child, childrenOf, type Field, hasGeneration, isKey, typeOf } from './fields.ts'
import type { Health } from './find-health.ts'
import type { Resource } from './resource.ts'

/** What the status scripts carry from the members to the template. All are keys of the status. */
export interface StatusFields {
  /** Summed over the clusters. */
  counters: string[]
  /** Taken from one cluster, since they cannot be added up. */
  copied: string[]
  /** How `status.observedGeneration` is written, if there is one. */
  generation?: 'number' | 'digits'
  conditionsHaveGeneration: boolean
}

const counterNames =
  /(replicas|instances|nodes|pods|workloads|machines|count|healthy)$|^number[A-Z]|Number[A-Z]|^(active|ready|available|desired|current|updated|failed|succeeded|running|pending|total|size)$/i
const notCounters =
  /collision|retry|restart|^(min|max|last|latest|original)|(id|port|index|version|revision|generation)$/i

function generationIn(status: Field): StatusFields['generation'] {
  const field = child(status, 'observedGeneration')
  // A CRD may declare the field although its controller never writes it.
  if (field.values.length === 0 && status.values.length > 0) return undefined
  if (typeOf(field) === 'integer') return 'number'
  return field.values.some((value) => /^\d{1,6}$/.test(String(value))) ? 'digits' : undefined
}

export function findStatusFields({ status, scale }: Resource, health?: Health): StatusFields {
  const fields = childrenOf(status)
  const counters = fields.filter((field) => {
    const isScaled = scale?.statusReplicasPath === `.status.${field.name}`
    return (
      typeOf(field) === 'integer' &&
      (isScaled || (counterNames.test(field.name) && !notCounters.test(field.name)))
    )
  })
  const signals = [health?.phase, health?.conditions].map((signal) => signal?.field.path[1]).filter(isKey)
  const summaries = fields.filter(
    ({ name }) => name === 'phase' || name === 'conditions' || scale?.labelSelectorPath === `.status.${name}`,
  )
  return {
    counters: counters.map(({ name }) => name),
    copied: [...new Set([...signals, ...summaries.filter(typeOf).map(({ name }) => name)])],
    generation: generationIn(status),
    conditionsHaveGeneration: hasGeneration(child(status, 'conditions')),
  }
}
