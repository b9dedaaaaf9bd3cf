import { unknownFieldWarning } from '../../crd/decode.ts'
import { withDefaults } from '../../crd/defaults.ts'
import { describeError, Place } from '../../crd/field-error.ts'
import { keywordErrors } from '../../crd/object/keywords.ts'
import { metadataErrors, subdomainName } from '../../crd/object/metadata.ts'
import { metadataOf } from '../../crd/object-meta.ts'
import { prune } from '../../crd/prune.ts'
import { decode } from '../../karmada/go-types/decode.ts'
import { has } from '../../karmada/releases.ts'
import { aggregateErrors } from '../../kube/go-text.ts'
import { formatPath, type Json, type JsonObject, type Path, textAt } from '../../kube/json.ts'
import { nameOf, namespaceOf } from '../../kube/objects.ts'
import type { Schema } from '../../kube/schema.ts'
import { nearest } from '../../text/nearest.ts'
import { POLICY_GROUP } from '../kinds.ts'
import type { OverrideSpec, PropagationSpec } from '../model.ts'
import type { Fault } from './faults.ts'
import { overrideFaults } from './override.ts'
import { completePropagation, propagationFaults } from './propagation.ts'
import { schemas } from './schemas.ts'

export interface Refusal {
  /** What `kubectl apply` prints. */
  message: string
  faults: Fault[]
}

const fault = (path: Path, message: string, summary = message): Fault => ({ path, message, summary })

const refusal = (prefix: string, faults: Fault[]): { refusal: Refusal } => ({
  refusal: { message: `${prefix}: ${aggregateErrors(faults.map(({ message }) => message))}`, faults },
})

/** The schema without a field that the release does not have yet. */
function withoutField(schema: Schema, field: string): Schema {
  const properties = Object.entries(schema.properties ?? {})
    .filter(([name]) => name !== field)
    .map(([name, inner]) => [name, withoutField(inner, field)])
  return {
    ...schema,
    ...(schema.properties && { properties: Object.fromEntries(properties) }),
    ...(schema.items && { items: withoutField(schema.items, field) }),
  }
}

function decodingFaults(object: JsonObject, schema: Schema, release?: string): Fault[] {
  const missing = (['overflowAffinities', 'fieldOverrider'] as const).filter((field) => !has(release, field))
  const { unknown, mistyped } = prune(object, missing.reduce(withoutField, schema), true)
  return [
    ...unknown.map((field) => {
      const meant = nearest(String(field.path.at(-1)), field.known)
      const message = unknownFieldWarning(field)
      return fault(field.path, message, meant ? `${message}. Did you mean \`${meant}\`?` : message)
    }),
    ...mistyped.map(({ path, message }) => fault(path, `${formatPath(path)} ${message}`)),
  ]
}

/** The mutating webhook decodes the policy and prints it again, which drops what is empty and adds its defaults. */
function mutate(
  object: Json,
  type: keyof typeof schemas,
  release?: string,
): { object: Json } | { fault: Fault } {
  const decoded = decode(object, type, { exactCase: true })
  if ('error' in decoded) return { fault: fault(decoded.path, decoded.error) }
  const policy = decoded.value as JsonObject
  const spec = policy.spec as unknown as PropagationSpec
  for (const selector of namespaceOf(policy) ? (spec.resourceSelectors ?? []) : [])
    selector.namespace ??= namespaceOf(policy)
  if (type === 'PropagationPolicy') completePropagation(spec, release)
  return { object: policy }
}

/** What the API server and Karmada's webhooks do with a new policy. A namespaced one must name its namespace. */
export function admitPolicy(
  given: JsonObject,
  release?: string,
): { spec: PropagationSpec | OverrideSpec } | { refusal: Refusal } {
  const kind = textAt(given, 'kind')
  const type = kind.endsWith('PropagationPolicy') ? 'PropagationPolicy' : 'OverridePolicy'
  const schema = schemas[type]
  const denied = `admission webhook "${kind.toLowerCase()}.karmada.io" denied the request`

  if (given.apiVersion !== `${POLICY_GROUP}/v1alpha1`) {
    const message = `no matches for kind "${kind}" in version "${given.apiVersion}"`
    return refusal('resource mapping not found', [fault(['apiVersion'], message)])
  }
  const undecoded = decodingFaults(given, schema, release)
  if (undecoded.length > 0)
    return refusal(
      `${kind} in version "v1alpha1" cannot be handled as a ${kind}: strict decoding error`,
      undecoded,
    )

  let object = withDefaults(given, schema)
  if (kind !== 'ClusterOverridePolicy') {
    const mutated = mutate(object, type, release)
    if ('fault' in mutated) return refusal(denied, [mutated.fault])
    object = withDefaults(mutated.object, schema)
  }

  const errors = [
    ...metadataErrors(metadataOf(given), Place.root.child('metadata'), subdomainName),
    ...keywordErrors(object, schema),
  ]
  if (errors.length > 0) {
    const faults = errors.map((error) => fault(error.place.path, describeError(error)))
    return refusal(`${kind}.${POLICY_GROUP} "${nameOf(given)}" is invalid`, faults)
  }

  const { spec } = object as unknown as { spec: PropagationSpec & OverrideSpec }
  const validate = type === 'PropagationPolicy' ? propagationFaults : overrideFaults
  const faults = [...validate(spec, namespaceOf(given), release)]
  return faults.length > 0 ? refusal(denied, faults) : { spec }
}
