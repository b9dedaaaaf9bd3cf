import { builtInStructs } from '../../karmada/chain/built-in/go-types.ts'
import { decode } from '../../karmada/go-types/decode.ts'
import { addStructs } from '../../karmada/go-types/types.ts'
import { formatPath, type JsonObject, textAt } from '../../kube/json.ts'
import { oncePer } from '../../text/collections.ts'
import { OverrideFailure } from './json-patch.ts'

addStructs({
  ...builtInStructs,
  // Every Job is read, whatever its overrides, so the fields that the built-in rules leave out count too.
  WholeJob: 'metadata:ObjectMeta spec:WholeJobSpec',
  WholeJobSpec: `...JobSpec activeDeadlineSeconds:int64 ttlSecondsAfterFinished:int32 backoffLimitPerIndex:int32
    maxFailedIndexes:int32 manualSelector:bool completionMode podReplacementPolicy managedBy`,
})

/** Karmada reads some built-in kinds into their Go types, by the kind's name alone, and stops at a wrong type. */
export const requireTypes = oncePer((object: JsonObject): void => {
  const kind = textAt(object, 'kind')
  const decoded = decode(object, kind === 'Job' ? 'WholeJob' : kind, { exactCase: true })
  if ('error' in decoded)
    throw new OverrideFailure(
      `failed to convert ${kind} from unstructured object: ${formatPath(decoded.path)} has the wrong type`,
    )
})
