import type { Effort } from '../../cel/runtime/meter.ts'
import { formatPath, getIn, isObject, type Json, type JsonObject, type Path } from '../../kube/json.ts'
import { withStatus } from '../../kube/objects.ts'
import { propertyOf, type Schema } from '../../kube/schema.ts'
import type { UnknownField } from '../decode.ts'
import { DefaultsTooLarge, withDefaults } from '../defaults.ts'
import type { ScalePaths } from '../definition.ts'
import {
  describeError,
  type ErrorType,
  type FieldError,
  fieldError,
  inOrder,
  invalid,
  Place,
} from '../field-error.ts'
import { metadataOf } from '../object-meta.ts'
import { prune } from '../prune.ts'
import { containsRules } from '../schema-tree.ts'
import { keywordErrors } from './keywords.ts'
import { duplicateErrors } from './list-types.ts'
import {
  embeddedErrors,
  finalizerWarnings,
  metadataErrors,
  metadataUpdateErrors,
  pathSegmentName,
  subdomainName,
} from './metadata.ts'
import { Pair } from './pair.ts'
import { type RuleRun, RuleRunner } from './rules.ts'
import { scaleErrors } from './scale.ts'
import { collect } from './walk.ts'

/** One served version of an accepted CRD. */
export interface Endpoint {
  schema: Schema
  /** The storage version's schema, when objects are stored under another one without a conversion webhook. */
  storageSchema?: Schema
  hasStatus: boolean
  scale?: ScalePaths
  namespaced: boolean
}

export interface Request {
  object: JsonObject
  /** What is already stored. It makes the request an update. */
  old?: JsonObject
  /** An update sent to `/status`, which takes `status` from the object and the rest from the old one. */
  toStatus?: boolean
}

export interface Admission {
  /** The object as it would be read back. Absent when there are errors. */
  stored?: JsonObject
  errors: FieldError[]
  pruned: UnknownField[]
  /** The server's warnings other than those for pruned fields. */
  warnings: { path: Path; message: string }[]
  ruleRuns: RuleRun[]
  /** Why some rules were never tried. */
  rulesStopped?: 'invalid-object' | 'cost' | 'steps'
}

/** Errors after which a value may not have the type or size that the rules were compiled for. */
const blocking: ErrorType[] = ['NotSupported', 'Required', 'TooLong', 'TooMany', 'TypeInvalid']

export const rulesNotChecked = invalid(
  Place.root,
  null,
  'some validation rules were not checked because the object was invalid; correct the existing errors to complete validation',
)

const MAX_GENERATED_PREFIX = 58
const assignedByServer = [
  'uid',
  'resourceVersion',
  'generation',
  'creationTimestamp',
  'managedFields',
  'selfLink',
]

/** An object without the metadata that differs from one cluster and moment to the next. */
export function withoutServerFields(object: JsonObject): JsonObject {
  if (!isObject(object.metadata)) return object
  const kept = Object.entries(object.metadata).filter(([name]) => !assignedByServer.includes(name))
  return { ...object, metadata: Object.fromEntries(kept) }
}

const normalized = (object: Json, schema: Schema): JsonObject =>
  withDefaults(prune(object, schema, true).value, schema) as JsonObject

/** Reading prunes and defaults again, first as the stored version and then as the requested one. */
const readBack = (object: JsonObject, { schema, storageSchema }: Endpoint): JsonObject =>
  normalized(storageSchema ? normalized(object, storageSchema) : object, schema)

/** Metadata as the server completes it. A generated name gets `xxxxx` where the server puts random characters. */
function withIdentity(object: JsonObject, { namespaced }: Endpoint, old?: JsonObject): JsonObject {
  const sent = metadataOf(withoutServerFields(object))
  const stored = old && metadataOf(old)
  const metadata = {
    ...sent,
    name: sent.name ?? (sent.generateName && `${sent.generateName.slice(0, MAX_GENERATED_PREFIX)}xxxxx`),
    namespace: namespaced ? (sent.namespace ?? stored?.namespace ?? 'default') : undefined,
    deletionTimestamp: stored?.deletionTimestamp,
    deletionGracePeriodSeconds: getIn(old, ['metadata', 'deletionGracePeriodSeconds']),
    // The fields that the server assigns are not in any schema, so no update leaves the metadata "unchanged".
    uid: 'assigned',
  }
  const present = Object.entries(metadata).filter(([, value]) => value !== undefined)
  return { ...object, metadata: Object.fromEntries(present) as JsonObject }
}

/** What the API server does with a create or an update of a custom resource. */
export function admit(endpoint: Endpoint, request: Request, effort: Effort = { steps: 0 }): Admission {
  try {
    return admitOrThrow(endpoint, request, effort)
  } catch (error) {
    if (!(error instanceof DefaultsTooLarge)) throw error
    return refusal([fieldError(Place.root, 'TooLong', error.message)])
  }
}

/** For a request that never reaches validation. */
export const refusal = (errors: FieldError[], pruned: UnknownField[] = []): Admission => ({
  errors,
  pruned,
  warnings: [],
  ruleRuns: [],
  rulesStopped: 'invalid-object',
})

function admitOrThrow(endpoint: Endpoint, request: Request, effort: Effort): Admission {
  const { value, unknown: pruned, mistyped } = prune(request.object, endpoint.schema, true)
  if (mistyped.length > 0) {
    const errors = mistyped.map(({ path, message }) =>
      invalid(new Place(formatPath(path), path), getIn(request.object, path), message),
    )
    return refusal(errors, pruned)
  }

  const old = request.old && withIdentity(readBack(request.old, endpoint), endpoint, request.old)
  const sent = withIdentity(withDefaults(value, endpoint.schema, effort) as JsonObject, endpoint, old)
  const toStatus = Boolean(request.toStatus && endpoint.hasStatus)
  let object = sent
  if (toStatus && old) object = withStatus(old, sent.status)
  else if (endpoint.hasStatus) object = withStatus(sent, old?.status)

  const pair = old && new Pair(object, old, endpoint.schema)
  const errors = schemaErrors(endpoint, object, pair, toStatus)
  const runner = new RuleRunner(effort)
  const isBlocked = containsRules(endpoint.schema) && errors.some(({ type }) => blocking.includes(type))
  if (isBlocked) errors.push(rulesNotChecked)
  else runner.run({ value: object, schema: endpoint.schema, place: Place.root }, true, pair)

  const allErrors = inOrder([...errors, ...runner.errors])
  const forgiven = runner.runs.flatMap((run) => (run.status === 'forgiven' ? [run.error] : []))
  const finalizers = allErrors.length > 0 ? [] : finalizerWarnings(metadataOf(object), old && metadataOf(old))
  return {
    stored: allErrors.length > 0 ? undefined : withoutServerFields(readBack(object, endpoint)),
    errors: allErrors,
    pruned,
    warnings: [
      ...inOrder(forgiven).map((error) => ({ path: error.place.path, message: describeError(error) })),
      ...finalizers.map((message) => ({ path: ['metadata', 'finalizers'], message })),
    ],
    ruleRuns: runner.runs,
    rulesStopped: isBlocked
      ? 'invalid-object'
      : runner.hasStopped
        ? 'cost'
        : runner.isSpent
          ? 'steps'
          : undefined,
  }
}

function schemaErrors(
  endpoint: Endpoint,
  object: JsonObject,
  pair: Pair | undefined,
  toStatus: boolean,
): FieldError[] {
  const { schema, scale = {} } = endpoint
  const root = { value: object, schema, place: Place.root }
  const hadDuplicates = pair && collect({ ...root, value: pair.old }, duplicateErrors).length > 0
  const duplicates = hadDuplicates ? [] : collect(root, duplicateErrors)
  if (toStatus) {
    const statusSchema = propertyOf(schema, 'status')
    const options = { base: Place.root.child('status'), pair: pair?.child('status') }
    return [
      ...(statusSchema && object.status !== undefined
        ? keywordErrors(object.status, statusSchema, options)
        : []),
      ...scaleErrors(object, { ...scale, specReplicasPath: undefined }),
      ...duplicates,
    ]
  }
  const [metadata, place] = [metadataOf(object), Place.root.child('metadata')]
  return [
    ...metadataErrors(metadata, place, pair ? pathSegmentName : subdomainName),
    ...(pair ? metadataUpdateErrors(metadata, metadataOf(pair.old as JsonObject), place) : []),
    ...keywordErrors(object, schema, { pair }),
    ...scaleErrors(object, scale),
    ...collect(root, embeddedErrors),
    ...duplicates,
  ]
}
