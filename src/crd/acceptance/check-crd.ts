import { formatPath, getIn } from '../../kube/json.ts'
import { oncePer } from '../../text/collections.ts'
import type { Version } from '../definition.ts'
import { type FieldError, inOrder, invalid, notSupported, Place } from '../field-error.ts'
import type { CrdSource } from '../read-crds.ts'
import { bytesOf, requestSizeErrors } from '../request/request-size.ts'
import { pathsOf } from '../schema-tree.ts'
import { type CheckedSchema, checkSchema } from './check-schema.ts'
import { conversionErrors } from './conversion.ts'
import { nameErrors } from './names.ts'
import { placesOf, versionErrors } from './versions.ts'

const API_VERSION = 'apiextensions.k8s.io/v1'

export interface CheckedCrd {
  source: CrdSource
  bytes: number
  errors: FieldError[]
  /** Versions with equal schemas share one entry. */
  schemas: Map<Version, CheckedSchema>
}

/** Whether the API server would accept a new CRD, and its compiled rules. Done once for each CRD that was read. */
export const checkCrd: (source: CrdSource) => CheckedCrd = oncePer(check)

function decodingErrors({ definition, mistyped, document: { value } }: CrdSource): FieldError[] {
  if (definition.apiVersion !== API_VERSION)
    return [notSupported(Place.root.child('apiVersion'), definition.apiVersion ?? '', [API_VERSION])]
  return mistyped.map(({ path, message }) =>
    invalid(new Place(formatPath(path), path), getIn(value, path), message),
  )
}

function preserveErrors(source: CrdSource, schemas: CheckedSchema[]): FieldError[] {
  const { preserveUnknownFields, conversion } = source.definition.spec ?? {}
  if (!preserveUnknownFields) return []
  const spec = Place.root.child('spec')
  const place = spec.child('preserveUnknownFields')
  const instead = 'set x-kubernetes-preserve-unknown-fields to true in spec.versions[*].schema instead'
  const hasDefaults = schemas.some(({ schema }) =>
    [...pathsOf(schema).keys()].some((node) => 'default' in node),
  )
  const strategy = conversion ? (conversion.strategy ?? '') : 'None'
  const strategyPlace = spec.child('conversion').child('strategy')
  return [
    invalid(place, true, `cannot set to true, ${instead}`),
    hasDefaults ? invalid(place, true, 'must be false in order to use defaults in the schema') : [],
    strategy === 'None'
      ? []
      : invalid(strategyPlace, strategy, 'must be None if spec.preserveUnknownFields is true'),
  ].flat()
}

function check(source: CrdSource): CheckedCrd {
  const schemas: CheckedCrd['schemas'] = new Map()
  const bytes = bytesOf(source.document.value)
  const undecodable = [...requestSizeErrors(bytes), ...decodingErrors(source)]
  if (undecodable.length > 0) return { source, bytes, errors: undecodable, schemas }

  const { versions = [], conversion } = source.definition.spec ?? {}
  for (const { users, version, place } of placesOf(versions, 'schema')) {
    const schema = version.schema?.openAPIV3Schema
    if (!schema) continue
    const hasStatus = users.some(({ subresources }) => subresources?.status)
    const result = checkSchema(schema, place.child('openAPIV3Schema'), hasStatus)
    for (const user of users) schemas.set(user, result)
  }
  const distinct = [...new Set(schemas.values())]
  const errors = inOrder([
    ...nameErrors(source.definition),
    ...versionErrors(versions),
    ...(conversion ? conversionErrors(conversion, Place.root.child('spec').child('conversion')) : []),
    ...preserveErrors(source, distinct),
    ...distinct.flatMap((schema) => schema.errors),
  ])
  return { source, bytes, errors, schemas }
}
