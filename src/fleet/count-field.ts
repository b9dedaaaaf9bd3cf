import type { JsonObject, Path } from '../kube/json.ts'
import { mapAt } from '../kube/objects.ts'
import { countRole } from '../resource/vocabulary.ts'

/** The field of a spec whose name says that it counts replicas, for a kind that has no script to ask. */
export function countFieldOf(template: JsonObject): Path | undefined {
  const found = Object.entries(mapAt(template, 'spec')).find(
    ([key, value]) => typeof value === 'number' && value > 0 && countRole(key) === 'total',
  )
  return found && ['spec', found[0]]
}
