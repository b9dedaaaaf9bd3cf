import * as v from 'valibot'
import { positionInFile, readCustomizations } from '../karmada/customization/read.ts'
import { readRelease } from '../karmada/releases.ts'
import { formatPath, type Json, type JsonObject } from '../kube/json.ts'
import { oncePer } from '../text/collections.ts'
import { describeDiagnostic, isError, type Unchecked } from '../text/diagnostic.ts'
import type { Position } from '../text/positions.ts'
import { unfinished } from '../text/verdict.ts'
import { type Author, authorAt, changesIn, printedManifest } from './changes.ts'
import { Renderer, type RenderOptions } from './deliver.ts'
import { Gaps } from './gaps.ts'
import { sizeRefusal } from './limits.ts'
import type { Delivery, Outcome } from './outcome.ts'
import { type Resources, readResources } from './resources.ts'

export interface RenderRequest {
  /** Templates, policies, Clusters and customizations, in any order, as YAML or JSON. */
  resources: string
  /** Karmada's bundled customizations, for a kind that has some. */
  bundled?: string
  /** Such as `1.17`. Absent: the newest. */
  release?: string
}

/** The rule or the script that did something, and its place in the files. */
export interface Attribution {
  by: string
  file?: string
  line?: number
}

/** A Secret's values are given as `(hidden)`. */
export interface Change extends Attribution {
  field: string
  before?: Json
  after?: Json
}

export interface RenderedTemplate {
  /** The policy that claimed it. */
  policy: string | null
  /** Why no policy did, or why the claim leads to no cluster though the scheduler says nothing. */
  stopped?: string
  /** Why each other policy that names its kind did not. */
  otherPolicies: Record<string, string>
  /** The assigned replicas, which are 0 for what is no workload. */
  clusters: Record<string, number>
  /** The scheduler's message. */
  unschedulable?: string
  /** Why each other cluster gets nothing. */
  leftOut: Record<string, string>
  /** Groups of clusters whose shares could as well be the other way round. */
  ties?: string[][]
  /** The templates that take it along as a dependency. */
  requiredBy?: string[]
  /** The clusters whose Work exists and is not dispatched. */
  suspended?: string[]
  manifests: Record<string, JsonObject>
  changes: Record<string, Change[]>
  /** Why a cluster gets no Work. */
  failed?: Record<string, string>
}

/** Keys are `Kind/namespace/name` or `Kind/name`. Clusters with equal manifests share one object. */
export interface Rendering {
  refused: Record<string, string>
  templates: Record<string, RenderedTemplate>
  notChecked: Unchecked[]
  /** Why nothing was rendered. */
  error?: string
}

function attributionOf({ name, place, script }: Author, { customizations }: Resources): Attribution {
  const at = (file: string, { line }: Position): Attribution => ({ by: name, file, line })
  if (place) return at(place.policy.origin.path, place.policy.origin.document.rangeOf(place.path).start)
  const source = customizations.find((each) => each.name === script?.customization)
  if (!source || !script?.line) return { by: name }
  return at(source.path, positionInFile(source, 'ReviseReplica', { line: script.line, column: 1 }))
}

function reportOn(outcome: Outcome, attribute: (author: Author) => Attribution): RenderedTemplate {
  const { claim, schedule, stopped = claim.unclaimed, requiredBy } = outcome
  const deliveries = [...outcome.deliveries]
  const changesOf = oncePer((_: JsonObject, delivery: Delivery) =>
    changesIn(delivery).map(({ path, by, ...values }) => ({
      field: formatPath(path),
      ...values,
      ...attribute(by),
    })),
  )
  const failed = deliveries.flatMap(([name, { failure, applied }]) => {
    const last = applied.at(-1)
    return failure ? [[name, last?.failure ? `${authorAt(last.override).name}: ${failure}` : failure]] : []
  })
  const { dispatching, dispatchingOnClusters } = claim.policy?.spec.suspension ?? {}
  const suspended = [...outcome.deliveries.keys()].filter(
    (name) => dispatching || dispatchingOnClusters?.clusterNames?.includes(name),
  )
  const perCluster = <T>(make: (object: JsonObject, delivery: Delivery) => T): Record<string, T> =>
    Object.fromEntries(
      deliveries.flatMap(([name, each]) => (each.object ? [[name, make(each.object, each)]] : [])),
    )
  return {
    policy: claim.policy?.key ?? null,
    ...(stopped && { stopped }),
    otherPolicies: claim.others,
    clusters: Object.fromEntries(schedule?.assigned.map(({ name, replicas }) => [name, replicas]) ?? []),
    ...(schedule?.unschedulable && { unschedulable: schedule.unschedulable }),
    leftOut: schedule?.leftOut ?? {},
    ...(schedule?.ties.length && { ties: schedule.ties }),
    ...(requiredBy.size > 0 && { requiredBy: [...new Set([...requiredBy.values()].flat())] }),
    ...(suspended.length > 0 && { suspended }),
    manifests: perCluster(printedManifest),
    changes: perCluster(changesOf),
    ...(failed.length > 0 && { failed: Object.fromEntries(failed) }),
  }
}

/** `visit` sees each outcome, for a caller that judges them too. */
export async function renderResources(
  resources: Resources,
  options: RenderOptions,
  visit?: (outcome: Outcome) => void,
): Promise<Rendering> {
  const error = sizeRefusal(resources)
  if (error) return failure(error)
  const known = new Map<string, Attribution>()
  const attribute = (author: Author): Attribution => {
    const key = `${author.name} ${author.script?.line}`
    if (!known.has(key)) known.set(key, attributionOf(author, resources))
    return known.get(key) as Attribution
  }
  const gaps = new Gaps()
  const templates: Rendering['templates'] = {}
  for await (const outcome of new Renderer(resources, options).outcomes()) {
    templates[outcome.key] = reportOn(outcome, attribute)
    gaps.add(outcome)
    visit?.(outcome)
  }
  return {
    refused: Object.fromEntries(resources.refused.map(({ key, message }) => [key, message])),
    templates,
    notChecked: gaps.list(resources, options.release),
  }
}

const failure = (error: string): Rendering => ({
  refused: {},
  templates: {},
  notChecked: [unfinished(error)],
  error,
})

const requestSchema = v.object({
  resources: v.string(),
  bundled: v.nullish(v.string(), ''),
  release: v.optional(v.unknown()),
})

/** What each member cluster gets from a set of templates and policies, and why. */
export async function render(request: RenderRequest): Promise<Rendering> {
  const parsed = v.safeParse(requestSchema, request)
  if (!parsed.success)
    return failure('The request must be an object whose `resources` and `bundled` are text.')
  const read = readRelease(parsed.output.release)
  if ('error' in read) return failure(read.error)
  const resources = readResources([{ path: 'resources', text: parsed.output.resources }], read.release)
  const bundled = readCustomizations(parsed.output.bundled)
  for (const [field, { diagnostics }] of Object.entries({ resources, bundled })) {
    const error = diagnostics.find(isError)
    if (error) return failure(`\`${field}\` cannot be read: ${describeDiagnostic(error)}`)
  }
  const rendering = await renderResources(resources, {
    release: read.release,
    bundled: bundled.customizations,
  })
  rendering.notChecked.push(
    ...resources.diagnostics.map((each) => ({ id: each.id, message: describeDiagnostic(each) })),
  )
  // Manifests share parts with what the YAML reader keeps, and a caller must be free to change them.
  return structuredClone(rendering)
}
