import { samplesOf } from '../../inspect/search/input.ts'
import type { Context } from '../../karmada/context.ts'
import { isObject, type Json, type JsonObject, mapValues, withIn } from '../../kube/json.ts'

type Given = Pick<Context, 'calls' | 'objects'>

const LAST_APPLIED = ['metadata', 'annotations', 'kubectl.kubernetes.io/last-applied-configuration']

/** Examples are printed, so a Secret's values are replaced before any script sees them. Equal values stay equal. */
export function withoutSecrets({ calls, objects }: Given): Given {
  const numbers = new Map<Json, number>()
  function standIn(value: Json): string {
    if (!numbers.has(value)) numbers.set(value, numbers.size + 1)
    // A multiple of four letters is also valid base64.
    return `hidden${String(numbers.get(value)).padStart(6, '0')}`
  }
  const hidden = (secret: JsonObject): JsonObject =>
    mapValues(withIn(secret, LAST_APPLIED, undefined) as JsonObject, (value, key) =>
      (key === 'data' || key === 'stringData') && isObject(value) ? mapValues(value, standIn) : value,
    )
  return {
    objects: objects.map(hidden),
    calls: calls.map(({ operation, args: { desired, observed, ...rest } }) => {
      const args = {
        ...rest,
        ...(desired && { desired: hidden(desired) }),
        ...(observed && { observed: hidden(observed) }),
      }
      return { operation, args, samples: samplesOf({ args }) }
    }),
  }
}
