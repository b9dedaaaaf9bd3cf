import type { ScalePaths, Version } from '../definition.ts'
import { duplicate, type FieldError, fieldError, invalid, Place, required, tooMany } from '../field-error.ts'
import { goJson, goStruct } from '../go-json.ts'
import { followFieldPath } from '../object/field-path.ts'
import { labelErrors } from './names.ts'

const MAX_SELECTABLE_FIELDS = 8
const MAX_WARNING_BYTES = 256
const columnTypes = ['boolean', 'date', 'integer', 'number', 'string']
const columnFormats = ['byte', 'date', 'date-time', 'double', 'float', 'int32', 'int64', 'password']

const specPlace = Place.root.child('spec')
const versionsPlace = specPlace.child('versions')

type Part = 'schema' | 'subresources' | 'additionalPrinterColumns' | 'selectableFields'

/** A part that is the same in all versions is checked once, under the name it had in v1beta1. */
export function placesOf(
  versions: Version[],
  part: Part,
): { users: Version[]; version: Version; place: Place }[] {
  const [first, ...rest] = versions
  const shared = rest.length > 0 ? goJson(first?.[part]) : ''
  if (first && rest.every((version) => goJson(version[part]) === shared)) {
    const place = specPlace.child(part === 'schema' ? 'validation' : part, ['versions', 0, part])
    return [{ users: versions, version: first, place }]
  }
  return versions.map((version, index) => ({
    users: [version],
    version,
    place: versionsPlace.at(index).child(part),
  }))
}

function jsonPathErrors(place: Place, jsonPath: string | undefined): FieldError[] {
  if (!jsonPath) return [required(place)]
  return jsonPath.startsWith('.')
    ? []
    : [invalid(place, jsonPath, 'must be a simple json path starting with .')]
}

function scaleErrors(scale: ScalePaths, place: Place): FieldError[] {
  const check = (field: keyof ScalePaths, under: RegExp, parents: string): FieldError[] => {
    const [jsonPath = '', at] = [scale[field], place.child(field)]
    const errors = jsonPathErrors(at, jsonPath)
    if (errors.length > 0 || under.test(jsonPath)) return errors
    return [invalid(at, jsonPath, `should be a json path under ${parents}`)]
  }
  return [
    ...check('specReplicasPath', /^\.spec\./, '.spec'),
    ...check('statusReplicasPath', /^\.status\./, '.status'),
    ...(scale.labelSelectorPath
      ? check('labelSelectorPath', /^\.(spec|status)\./, 'either .spec or .status')
      : []),
  ]
}

const columnErrors = (version: Version, place: Place): FieldError[] =>
  (version.additionalPrinterColumns ?? []).flatMap(({ name, type, format, jsonPath }, index) => {
    const at = place.at(index)
    const oneOf = (field: string, value: string | undefined, choices: string[]): FieldError[] => {
      const detail = `must be one of ${choices.join(',')}`
      if (!value) return [required(at.child(field), detail)]
      return choices.includes(value) ? [] : [invalid(at.child(field), value, detail)]
    }
    return [
      ...(name ? [] : [required(at.child('name'))]),
      ...oneOf('type', type, columnTypes),
      ...(format ? oneOf('format', format, columnFormats) : []),
      ...jsonPathErrors(at.child('JSONPath', ['jsonPath']), jsonPath),
    ]
  })

function selectableErrors({ selectableFields = [], schema }: Version, place: Place): FieldError[] {
  const seen = new Set<string>()
  const errors = selectableFields.flatMap(({ jsonPath }, index) => {
    const at = place.at(index).child('jsonPath')
    if (!jsonPath) return required(at)
    const target = followFieldPath(jsonPath, schema?.openAPIV3Schema ?? {}, false)
    if ('error' in target) return invalid(at, jsonPath, `is an invalid path: ${target.error}`)
    const isRepeated = seen.has(target.place.field)
    seen.add(target.place.field)
    const wanted =
      'must point to a field of type string, boolean or integer. Enum string fields and strings with formats are allowed.'
    return [
      target.place.path[0] === 'metadata'
        ? invalid(at, jsonPath, 'must not point to fields in metadata')
        : [],
      ['string', 'boolean', 'integer'].includes(target.schema.type ?? '')
        ? []
        : invalid(at, jsonPath, wanted),
      isRepeated ? duplicate(at, jsonPath) : [],
    ].flat()
  })
  return seen.size > MAX_SELECTABLE_FIELDS
    ? [...errors, tooMany(place, seen.size, MAX_SELECTABLE_FIELDS)]
    : errors
}

function deprecationFaults({ deprecated, deprecationWarning: warning }: Version): string[] {
  if (warning === undefined) return []
  if (!deprecated) return ['can only be set for deprecated versions']
  const bytes = (text: string): number => new TextEncoder().encode(text).length
  const unprintable = warning.search(/[^\p{L}\p{M}\p{N}\p{P}\p{S} ]/u)
  const found = `non-printable character found at index ${bytes(warning.slice(0, unprintable))}`
  return [
    bytes(warning) > MAX_WARNING_BYTES ? `must be <= ${MAX_WARNING_BYTES} characters long` : [],
    warning ? [] : 'must not be an empty string',
    unprintable >= 0 ? `must only contain printable UTF-8 characters; ${found}` : [],
  ].flat()
}

/** As the server prints versions that share their parts. It spells out those that differ, schemas and all. */
const versionsText = (versions: Version[]): string =>
  goStruct(
    versions.map((version) => ({
      Name: version.name ?? '',
      Served: version.served ?? false,
      Storage: version.storage ?? false,
      Deprecated: version.deprecated ?? false,
      DeprecationWarning: version.deprecationWarning,
      Schema: null,
      Subresources: null,
      AdditionalPrinterColumns: null,
      SelectableFields: null,
    })),
  )

function listErrors(versions: Version[]): FieldError[] {
  const fault = (detail: string): FieldError =>
    fieldError(versionsPlace, 'Invalid', versionsText(versions), detail)
  const [stored, ...alsoStored] = versions.filter((version) => version.storage)
  const storedVersions = Place.root.child('status.storedVersions', versionsPlace.path)
  return [
    new Set(versions.map(({ name }) => name)).size < versions.length
      ? fault('must contain unique version names')
      : [],
    !stored || alsoStored.length > 0 ? fault('must have exactly one version marked as storage version') : [],
    stored ? [] : invalid(storedVersions, null, 'must have at least one stored version'),
    alsoStored
      .filter(({ name }) => name !== stored?.name)
      .map(({ name }) => invalid(storedVersions, [stored?.name], `must have the storage version ${name}`)),
    versions[0]?.name
      ? labelErrors(specPlace.child('version', ['versions', 0, 'name']), versions[0].name)
      : [],
  ].flat()
}

/** What is wrong with the versions of a CRD, apart from what their schemas say. */
export const versionErrors = (versions: Version[]): FieldError[] => [
  ...listErrors(versions),
  ...versions.flatMap((version, index) => {
    const at = versionsPlace.at(index)
    return [
      labelErrors(at.child('name'), version.name ?? ''),
      version.schema?.openAPIV3Schema ? [] : required(at.child('schema').child('openAPIV3Schema')),
      deprecationFaults(version).map((fault) =>
        invalid(at.child('deprecationWarning'), version.deprecationWarning, fault),
      ),
    ].flat()
  }),
  ...placesOf(versions, 'subresources').flatMap(({ version: { subresources }, place }) =>
    subresources?.scale ? scaleErrors(subresources.scale, place.child('scale')) : [],
  ),
  ...placesOf(versions, 'additionalPrinterColumns').flatMap(({ version, place }) =>
    columnErrors(version, place),
  ),
  ...placesOf(versions, 'selectableFields').flatMap(({ version, place }) => selectableErrors(version, place)),
]
