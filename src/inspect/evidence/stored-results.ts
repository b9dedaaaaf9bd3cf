// What the API server would do with the objects that a script returns. It loads CEL, so import it only with a CRD.
import { describePlainly, type FieldError } from '../../crd/field-error.ts'
import { goJson } from '../../crd/go-json.ts'
import { describeGap, objectGaps } from '../../crd/not-checked.ts'
import { admit, type Request, rulesNotChecked } from '../../crd/object/admit.ts'
import { readCrds } from '../../crd/read-crds.ts'
import { routeOf } from '../../crd/send.ts'
import { type Operation, operations } from '../../karmada/operations.ts'
import type { Args } from '../../karmada/types.ts'
import { getIn, isObject, type JsonObject, type Path } from '../../kube/json.ts'
import { oncePer } from '../../text/collections.ts'
import type { ReviewedScript } from '../reviewed-script.ts'
import type { Trial } from '../search/input.ts'

const MAX_RESULTS = 16
const SHAPE_ERRORS = ['Required', 'TypeInvalid', 'NotSupported', 'Duplicate']

/** It leaves out what was so before the script ran. */
export interface StoredResult {
  trial: Trial
  /** `isOfValue` is true for a bound or a rule, which other values in the input might satisfy. */
  refused: { path: Path; reason: string; isOfValue: boolean }[]
  pruned: { path: Path; known: string[] }[]
}

/** How Karmada writes what each operation returns. */
function requestFor(operation: Operation, object: JsonObject, { desired, observed }: Args): Request {
  if (operation === 'AggregateStatus') return { object, old: desired, toStatus: true }
  return { object, old: operation === 'Retain' ? observed : undefined }
}

function store({ operation, subject, notChecked }: ReviewedScript, trial: Trial): StoredResult[] {
  const { args, run } = trial
  const [input = {}, result] = [args.desired, run.results?.[operations[operation].results[0]]]
  const route = routeOf(readCrds(subject.context.crd).crds, { ...subject.target })
  const note = (message: string): [] => {
    if (!notChecked.some((gap) => gap.message === message))
      notChecked.push({ id: 'result-not-checked', message })
    return []
  }
  if (!route || !isObject(result)) return []
  const [refusal] = route.crd.errors
  if (refusal)
    return note(
      `The result is not checked, because the API server would refuse the CRD. ${describePlainly(refusal)}`,
    )

  const { endpoint } = route
  const isChanged = (path: Path): boolean => goJson(getIn(input, path)) !== goJson(getIn(result, path))
  const toStatus = operation === 'AggregateStatus'
  if (toStatus && !isChanged(['status'])) return []
  if (toStatus && !endpoint.hasStatus) {
    const reason = 'the CRD has no status subresource, so Karmada’s write of this status is "not found"'
    return [{ trial, refused: [{ path: ['status'], reason, isOfValue: false }], pruned: [] }]
  }

  const before = admit(endpoint, requestFor(operation, input, args))
  const after = admit(endpoint, requestFor(operation, result, args))
  const knownErrors = new Set(before.errors.map(describePlainly))
  // A missing field is not a change in itself when the script made the object that lacks it.
  const isScriptsFault = (error: FieldError): boolean =>
    error !== rulesNotChecked &&
    !knownErrors.has(describePlainly(error)) &&
    isChanged(error.type === 'Required' ? error.place.path.slice(0, -1) : error.place.path)
  const isWritten = ([field]: Path): boolean => !endpoint.hasStatus || (field === 'status') === toStatus
  for (const gap of objectGaps({ admission: after }).filter(({ place }) => isChanged(place.path)))
    note(`A rule of the CRD is ${describeGap(gap)}.`)
  const refused = after.errors.filter(isScriptsFault).map((error) => ({
    path: error.place.path,
    reason: describePlainly(error),
    isOfValue: !SHAPE_ERRORS.includes(error.type),
  }))
  return [{ trial, refused, pruned: after.pruned.filter(({ path }) => isChanged(path) && isWritten(path)) }]
}

export const storedResults: (script: ReviewedScript) => StoredResult[] = oncePer((script) =>
  script.passing.slice(0, MAX_RESULTS).flatMap((trial) => store(script, trial)),
)
