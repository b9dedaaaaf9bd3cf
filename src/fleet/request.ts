import * as v from 'valibot'
import { readCustomizations } from '../karmada/customization/read.ts'
import { readObject } from '../karmada/inputs/object.ts'
import type { Draft } from '../karmada/model.ts'
import { readRelease } from '../karmada/releases.ts'
import { targetMismatch } from '../karmada/target.ts'
import { readInput } from '../kube/input.ts'
import { isObject, type Json, type JsonObject } from '../kube/json.ts'
import { MAX_DEPTH } from '../kube/limits.ts'
import { type Diagnostic, describeDiagnostic, isError, type Unchecked } from '../text/diagnostic.ts'
import type { Change, Start } from './control-plane/control-plane.ts'
import { MAX_CLUSTERS, MAX_STEPS } from './control-plane/limits.ts'
import type { Installation } from './control-plane/load.ts'
import { namesIn, type PlainPlacement, plainRouting } from './control-plane/routing.ts'

export type PropagateStep =
  /** Replaces that member's status. */
  | { report: { cluster: string; status: Json } }
  /** Patches are JSON merge patches. */
  | { editMember: { cluster: string; patch: JsonObject } }
  | { editTemplate: JsonObject }
  | { placement: PlainPlacement }
  /** Replaces the installed customizations. */
  | { customizations: string }
  /** Creates more objects on the control plane. */
  | { others: string }

/** Texts are YAML or JSON. */
export interface PropagateRequest {
  customizations?: string
  /** Karmada's bundled customizations, for a kind that has some. */
  bundled?: string
  /** It holds on the control plane and on every member. */
  crd?: string
  /** Without a namespace it is cluster-scoped. */
  template: string
  /** The objects that dependencies can find. */
  others?: string
  placement: PlainPlacement
  propagateDeps?: boolean
  /** The feature gates that are on. */
  gates?: string[]
  /** Such as `1.12`. Absent: the newest. */
  release?: string
  steps?: PropagateStep[]
}

/** The depth limit also ends the walk through a value that contains itself. */
function isJson(value: unknown, depth = 0): boolean {
  if (typeof value !== 'object') return ['string', 'boolean'].includes(typeof value) || Number.isFinite(value)
  return depth < MAX_DEPTH && Object.values(value ?? {}).every((inner) => isJson(inner, depth + 1))
}

const json = `JSON, nested at most ${MAX_DEPTH} deep`
const map = v.custom<JsonObject>(
  (value) => isObject(value) && isJson(value),
  `Expected an object of plain ${json}`,
)
const cluster = v.pipe(v.string(), v.nonEmpty('Expected the name of a cluster'))
const weight = v.pipe(v.number(), v.safeInteger(), v.minValue(0))
const placement = v.pipe(
  v.variant('type', [
    v.object({ type: v.literal('Duplicated'), clusters: v.array(cluster) }),
    v.object({ type: v.literal('Divided'), weights: v.record(cluster, weight) }),
  ]),
  v.check((given) => namesIn(given).length <= MAX_CLUSTERS, `At most ${MAX_CLUSTERS} clusters are allowed`),
  v.check((given) => new Set(namesIn(given)).size === namesIn(given).length, 'A cluster is named twice'),
)
const stepFields = {
  report: v.object({ cluster, status: v.nullable(map) }),
  editMember: v.object({ cluster, patch: map }),
  editTemplate: map,
  placement,
  customizations: v.string(),
  others: v.string(),
}
const oneField = `A step has exactly one of ${Object.keys(stepFields).join(', ')}`
const step = v.pipe(
  v.partial(v.strictObject(stepFields, oneField)),
  v.check((given) => Object.values(given).filter((field) => field !== undefined).length === 1, oneField),
)
const text = v.nullish(v.string(), '')
const requestSchema = v.object({
  customizations: text,
  bundled: text,
  crd: text,
  template: v.string(),
  others: text,
  placement,
  propagateDeps: v.nullish(v.boolean(), false),
  gates: v.nullish(v.array(v.string()), []),
  release: v.optional(v.unknown()),
  steps: v.nullish(
    v.pipe(v.array(step), v.maxLength(MAX_STEPS, `At most ${MAX_STEPS} steps are allowed`)),
    [],
  ),
})

class Unreadable extends Error {}

function check(field: string, diagnostics: Diagnostic[]): void {
  const error = diagnostics.find(isError)
  if (error) throw new Unreadable(`\`${field}\` cannot be read: ${describeDiagnostic(error)}`)
}

function draftsIn(field: string, yaml: string): Draft[] {
  const { customizations, diagnostics } = readCustomizations(yaml)
  check(field, diagnostics)
  return customizations
}

function objectsIn(field: string, yaml: string): JsonObject[] {
  const { used, diagnostics } = readInput(yaml, { objects: { rest: true, named: true } })
  check(field, diagnostics)
  return used.objects.map(({ value }) => value as JsonObject)
}

function changeOf(given: v.InferOutput<typeof step>, index: number, propagateDeps: boolean): Change {
  const { report, editMember, editTemplate, placement, customizations, others = '' } = given
  if (report)
    return { kind: 'report', clusters: [report.cluster], statuses: () => [report.status ?? undefined] }
  if (editMember) return { kind: 'editMember', clusters: [editMember.cluster], patch: editMember.patch }
  if (editTemplate) return { kind: 'editTemplate', patch: editTemplate }
  if (placement) return { kind: 'routing', routing: plainRouting(placement, propagateDeps) }
  if (customizations === undefined)
    return { kind: 'others', objects: objectsIn(`steps.${index}.others`, others) }
  return { kind: 'customizations', customizations: draftsIn(`steps.${index}.customizations`, customizations) }
}

export function readPropagateRequest(
  request: unknown,
):
  | { installation: Installation; start: Start; changes: Change[]; notChecked: Unchecked[] }
  | { error: string } {
  const parsed = v.safeParse(requestSchema, request, { abortEarly: true })
  if (!parsed.success) {
    const [issue] = parsed.issues
    const place = v.getDotPath(issue)
    if (!place) return { error: 'The request must be an object with `template` and `placement`.' }
    return {
      error: issue.input === undefined ? `\`${place}\` is missing.` : `\`${place}\`: ${issue.message}.`,
    }
  }
  const { crd, gates, placement, propagateDeps, steps, ...texts } = parsed.output
  const release = readRelease(texts.release)
  if ('error' in release) return release
  try {
    const { object: template, diagnostics } = readObject(texts.template)
    check('template', diagnostics)
    if (!template) return { error: '`template` holds no object.' }
    const customizations = draftsIn('customizations', texts.customizations)
    const mismatches = customizations.map(({ target }) => targetMismatch(target, template))
    const [unserved] = mismatches.includes(undefined) ? [] : mismatches
    return {
      notChecked: [
        ...(unserved ? [unserved] : []),
        ...readCustomizations(texts.customizations).notChecked,
      ].map(({ id, message }) => ({ id, message })),
      installation: { customizations, bundled: draftsIn('bundled', texts.bundled), crd, gates, ...release },
      start: {
        template,
        routing: plainRouting(placement, propagateDeps),
        others: objectsIn('others', texts.others),
      },
      changes: steps.map((step, index) => changeOf(step, index, propagateDeps)),
    }
  } catch (error) {
    if (error instanceof Unreadable) return { error: error.message }
    throw error
  }
}
