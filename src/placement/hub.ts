import { unknownFieldDiagnostic } from '../crd/advice/locate.ts'
import { withDefaults } from '../crd/defaults.ts'
import { describeError, type FieldError, inOrder, invalid, Place, required } from '../crd/field-error.ts'
import { keywordErrors } from '../crd/object/keywords.ts'
import { duplicateErrors } from '../crd/object/list-types.ts'
import { collect } from '../crd/object/walk.ts'
import { metadataOf } from '../crd/object-meta.ts'
import { prune } from '../crd/prune.ts'
import { type ReadResult, readDocuments } from '../kube/documents.ts'
import { aggregateErrors } from '../kube/go-text.ts'
import { formatPath, getIn, isObject, type JsonObject, type Path } from '../kube/json.ts'
import { propertyOf, type Schema } from '../kube/schema.ts'
import type { SourceDocument } from '../kube/source-document.ts'
import { type Diagnostic, isError } from '../text/diagnostic.ts'
import { nearest } from '../text/nearest.ts'
import { GROUP, type Hub, type Kind, type Stored } from './model.ts'
import { kinds } from './schemas.ts'

/** A mistake made once per cluster would otherwise be listed thousands of times. */
const MAX_PROBLEMS = 50

export interface HubReading {
  hub: Hub
  /** With an error among them, `hub` is incomplete. */
  problems: Diagnostic[]
}

const readings = new WeakMap<ReadResult, HubReading>()

/** Reads resources as objects that a hub has stored: checked against their schemas, and with their defaults. */
export function readHub(resources: string): HubReading {
  const file = readDocuments(resources, { unwrapLists: true, exactIntegers: true })
  const reading = readings.get(file) ?? new HubReader(file)
  readings.set(file, reading)
  return reading
}

export interface Selection {
  resources: string
  /** As `namespace/name`. */
  placement?: string | undefined
}

/** The chosen Placement with its key, or the first if the choice is no longer there. */
export function choosePlacement(
  hub: Hub,
  chosen: string | undefined,
): [string, Stored<'Placement'>] | undefined {
  const placements = [...hub.Placement]
  return placements.find(([key]) => key === chosen) ?? placements[0]
}

const isKind = (kind: string): kind is Kind => Object.hasOwn(kinds, kind)

/** The status is written through its own endpoint, after the rest is accepted, and its errors read differently. */
function schemaErrors(object: JsonObject, schema: Schema): FieldError[] {
  const { status, ...rest } = object
  const errors = keywordErrors(rest, schema)
  if (!metadataOf(object).name)
    errors.push(required(Place.root.child('metadata').child('name'), 'name is required'))
  const statusSchema = propertyOf(schema, 'status')
  if (errors.length > 0 || status === undefined || !statusSchema) return errors
  const base = Place.root.child('status')
  return [
    ...keywordErrors(status, statusSchema, { base }),
    ...collect({ value: status, schema: statusSchema, place: base }, duplicateErrors),
  ]
}

class HubReader implements HubReading {
  readonly hub: Hub = {
    Placement: new Map(),
    ManagedCluster: new Map(),
    AddOnPlacementScore: new Map(),
    PlacementDecision: new Map(),
    ManagedClusterSet: new Map(),
    ManagedClusterSetBinding: new Map(),
  }
  readonly problems: Diagnostic[]

  constructor({ documents, diagnostics }: ReadResult) {
    this.problems = [...diagnostics]
    for (const source of documents) {
      const items = Array.isArray(source.value) ? source.value.map((_, i) => source.child([i])) : [source]
      for (const item of items) if (item) this.#read(item)
    }
    for (const { metadata, source } of this.hub.AddOnPlacementScore.values()) {
      if (metadata.namespace !== 'default' || this.hub.ManagedCluster.has('default')) continue
      const message = 'This AddOnPlacementScore counts for no cluster: its namespace must be the name of one.'
      this.#report({ id: 'stray-score', severity: 'warning', message }, source, ['metadata', 'namespace'])
    }
  }

  #read(source: SourceDocument): void {
    const { value } = source
    if (!isObject(value) || typeof value.kind !== 'string') {
      const message = 'This is not a Kubernetes object: it has no kind.'
      this.#report({ id: 'not-an-object', severity: 'error', message }, source, [])
      return
    }
    const { kind, apiVersion } = value
    const isOcm = typeof apiVersion !== 'string' || apiVersion.startsWith(`${GROUP}/`)
    if (isKind(kind) && isOcm) {
      this.#store(kind, value, source)
      return
    }
    const meant = isKind(kind) ? `the API group ${GROUP}` : isOcm && nearest(kind, Object.keys(kinds))
    if (!meant) return
    const message = `This ${kind} is ignored. Did you mean ${meant}?`
    this.#report({ id: 'ignored-kind', severity: 'warning', message }, source, [
      isOcm ? 'kind' : 'apiVersion',
    ])
  }

  #store(kind: Kind, written: JsonObject, source: SourceDocument): void {
    const { schema, namespaced } = kinds[kind]
    const { value, unknown, mistyped } = prune(written, schema, true)
    for (const field of unknown.slice(0, Math.max(0, MAX_PROBLEMS - this.problems.length)))
      this.problems.push(unknownFieldDiagnostic(source, field))
    const object = withDefaults(value, schema) as JsonObject
    const { name = '', namespace = 'default' } = metadataOf(object)
    const typeErrors = mistyped.map(({ path, message }) =>
      invalid(new Place(formatPath(path), path), getIn(written, path), message),
    )
    const errors = inOrder(typeErrors.length > 0 ? typeErrors : schemaErrors(object, schema))
    if (errors[0]) {
      const message = `${kind}.${GROUP} "${name}" is invalid: ${aggregateErrors(errors.map(describeError))}`
      this.#report({ id: 'invalid-resource', severity: 'error', message }, source, errors[0].place.path)
      return
    }
    const key = namespaced ? `${namespace}/${name}` : name
    const stored: Map<string, unknown> = this.hub[kind]
    if (stored.has(key)) {
      const message = `The ${kind} ${key} appears twice, and only this later one counts.`
      this.#report({ id: 'duplicate-resource', severity: 'warning', message }, source, ['metadata', 'name'])
    }
    const metadata = namespaced ? { ...metadataOf(object), namespace } : object.metadata
    stored.set(key, { ...object, metadata, source })
  }

  #report(problem: Diagnostic, source: SourceDocument, path: Path): void {
    const isFirstError = isError(problem) && !this.problems.some(isError)
    if (this.problems.length < MAX_PROBLEMS || isFirstError) {
      this.problems.push({ ...problem, range: source.rangeOf(path) })
    }
  }
}
