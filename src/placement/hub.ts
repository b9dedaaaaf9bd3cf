import { LRUCache } from 'lru-cache'
import { unknownFieldDiagnostic } from '../crd/advice/locate.ts'
import { withDefaults } from '../crd/defaults.ts'
import { describeError, type FieldError, inOrder, invalid, Place, required } from '../crd/field-error.ts'
import { keywordErrors } from '../crd/object/keywords.ts'
import { duplicateErrors } from '../crd/object/list-types.ts'
import { metadataErrors, subdomainName } from '../crd/object/metadata.ts'
import { collect } from '../crd/object/walk.ts'
import { metadataOf } from '../crd/object-meta.ts'
import { prune } from '../crd/prune.ts'
import { aggregateErrors } from '../kube/go-text.ts'
import { type Role, readInput } from '../kube/input.ts'
import { formatPath, getIn, type Json, type JsonObject, type Path, textAt } from '../kube/json.ts'
import { titleOf } from '../kube/objects.ts'
import { propertyOf, type Schema } from '../kube/schema.ts'
import type { SourceDocument } from '../kube/source-document.ts'
import { type Diagnostic, isError, type Unchecked } from '../text/diagnostic.ts'
import { GROUP, type Hub, type Kind, type Stored } from './model.ts'
import { kinds, versions } from './schemas.ts'

const MAX_RESOURCES = 20_000
/** A mistake made once per cluster would otherwise be listed thousands of times. */
export const MAX_PROBLEMS = 50
/** A fix reads its whole document again. */
export const MAX_FIXES = 5

export interface HubReading {
  hub: Hub
  /** With an error among them, `hub` is incomplete. */
  problems: Diagnostic[]
  /** The documents that play no part in placement. */
  notChecked: Unchecked[]
}

const isKind = (kind: string): kind is Kind => Object.hasOwn(kinds, kind)

const roles = {
  resources: {
    kinds: Object.keys(kinds),
    group: GROUP,
    is: (value) => isKind(textAt(value, 'kind')) && !textAt(value, 'apiVersion'),
  },
  legacy: { kinds: ['PlacementRule'] },
} satisfies Record<string, Role>

const readings = new LRUCache<string, HubReading>({ max: 2, memoMethod: (text) => new HubReader(text) })

/** Reads resources as objects that a hub has stored: checked against their schemas, and with their defaults. */
export const readHub = (resources: string): HubReading => readings.memo(resources)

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
  readonly notChecked: Unchecked[]

  constructor(text: string) {
    const { used, diagnostics, notChecked } = readInput(text, roles, {
      exactIntegers: true,
      limit: MAX_RESOURCES,
    })
    this.problems = [...diagnostics]
    this.notChecked = notChecked
    for (const source of used.resources) {
      const value = source.value as JsonObject
      this.#checkVersion(value.kind as Kind, value.apiVersion, source)
      this.#store(value.kind as Kind, value, source)
    }
    for (const source of used.legacy) {
      const message = `${titleOf(source.value)} is ignored. It is the legacy API: rewrite it as a Placement.`
      this.#report({ id: 'ignored-kind', severity: 'warning', message }, source, ['kind'])
    }
  }

  #checkVersion(kind: Kind, written: Json | undefined, source: SourceDocument): void {
    const [served = '', ...former] = versions[kind].map((version) => `${GROUP}/${version}`)
    if (written === served) return
    const isFormer = former.some((version) => version === written)
    const isUnknown = typeof written === 'string' && !isFormer
    const message = isUnknown
      ? `no matches for kind "${kind}" in version ${JSON.stringify(written)}: a hub serves ${served}`
      : `${isFormer ? 'Only an older hub takes this version' : 'A hub needs an apiVersion'}. ${titleOf(source.value)} is read as ${served}.`
    const fix =
      this.problems.length < MAX_FIXES
        ? source.fixFor(`Set apiVersion to ${served}`, [{ path: ['apiVersion'], value: served }])
        : undefined
    this.#report({ id: 'wrong-version', severity: isUnknown ? 'error' : 'warning', message, fix }, source, [
      'apiVersion',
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
    const [fault] = metadataErrors(metadataOf(object), Place.root.child('metadata'), subdomainName)
    if (fault) {
      const message = `A hub would refuse ${titleOf(object)}: ${describeError(fault)}`
      this.#report({ id: 'invalid-metadata', severity: 'warning', message }, source, fault.place.path)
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
