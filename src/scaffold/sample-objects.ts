import { caughtUp } from '../fleet/live.ts'
import { mapAt, withMetadata, without } from '../fleet/manifest.ts'
import { getIn, isObject, type Json, type JsonObject } from '../kube/json.ts'
import type { Schema } from '../kube/schema.ts'
import type { Step } from './fields.ts'
import type { ConditionSignal } from './find-conditions.ts'
import type { Resource } from './resource.ts'
import { changedAt, SAMPLE_TIME, sampleOf, withinBounds } from './schema-sample.ts'
import type { Survey } from './survey.ts'

type Edit = [path: Step[], change: (old: Json | undefined, schema: Schema | undefined) => Json]

const edited = (object: JsonObject, { root }: Resource, edits: Edit[]): JsonObject =>
  edits.reduce(
    (current, [path, change]) => changedAt(current, root.schema, path, change) as JsonObject,
    object,
  )

const SAMPLE_REPLICAS = 3

const samplePod: JsonObject = {
  containers: [
    {
      name: 'main',
      image: 'registry.example.com/app:1.0',
      envFrom: [{ configMapRef: { name: 'app-settings' } }],
      resources: { requests: { cpu: '500m', memory: '256Mi' } },
    },
  ],
}

/** An object with what the schema requires, and the fields that the scripts read. */
function fromSchema(resource: Resource, { workload, references, status }: Survey): JsonObject {
  const { target, namespaced, spec } = resource
  const { replicas, pods, resources } = workload
  const nearest = references.toSorted((a, b) => a.field.path.length - b.field.path.length).slice(0, 2)
  const edits: Edit[] = [
    ...(spec.schema ? [[['spec'], (_, schema) => sampleOf(schema)] satisfies Edit] : []),
    ...(replicas
      ? [[replicas.keys, (_, schema) => withinBounds(SAMPLE_REPLICAS, schema)] satisfies Edit]
      : []),
    ...(resources
      ? [[[...resources.path, 'requests'], () => ({ cpu: '500m', memory: '256Mi' })] satisfies Edit]
      : []),
    ...pods.map(({ spec }): Edit => [[...spec.path, 'containers'], () => samplePod.containers ?? []]),
    ...nearest.flatMap(({ field, kind, nameKey }): Edit[] => [
      [nameKey ? [...field.path, nameKey] : field.path, () => `example-${(kind ?? 'Secret').toLowerCase()}`],
      ...(kind ? [] : [[[...field.path, 'kind'], () => 'Secret'] satisfies Edit]),
    ]),
    ...status.counters.map(
      (key): Edit => [
        ['status', key],
        () => (/^un|fail|pending|misscheduled/i.test(key) ? 0 : SAMPLE_REPLICAS),
      ],
    ),
    ...(status.generation ? [[['status', 'observedGeneration'], () => 1] satisfies Edit] : []),
  ]
  const metadata = { name: 'example', ...(namespaced ? { namespace: 'default' } : {}), generation: 1 }
  const required = without(mapAt(sampleOf(resource.root.schema)), [
    'apiVersion',
    'kind',
    'metadata',
    'status',
  ])
  return edited({ ...target, metadata, ...required }, resource, edits)
}

/** The pasted object without the bookkeeping that only makes it long, or one built from the schema. */
export function baseObject(resource: Resource, survey: Survey): JsonObject {
  const { object } = resource
  if (!object) return fromSchema(resource, survey)
  const metadata = without(mapAt(object, 'metadata'), ['managedFields'])
  if (!isObject(metadata.annotations)) return { ...object, metadata }
  const annotations = without(metadata.annotations, ['kubectl.kubernetes.io/last-applied-configuration'])
  const isEmpty = Object.keys(annotations).length === 0
  return isEmpty
    ? { ...object, metadata: without(metadata, ['annotations']) }
    : withMetadata({ ...object, metadata }, { annotations })
}

function withConditions(
  old: Json | undefined,
  schema: Schema | undefined,
  statuses: Map<string, string>,
): Json {
  const conditions = Array.isArray(old) ? old : []
  const typeIn = (condition: Json): string => String(getIn(condition, ['type']))
  const set = [...statuses].map(([type, status]): Json => {
    const existing = conditions.find((condition) => typeIn(condition) === type)
    if (existing && getIn(existing, ['status']) === status) return existing
    const usual = { type, status, reason: 'Example', message: '', lastTransitionTime: SAMPLE_TIME }
    const declared = schema?.items?.properties
    const extra: JsonObject =
      declared?.observedGeneration || getIn(existing, ['observedGeneration']) ? { observedGeneration: 1 } : {}
    return {
      ...without(
        usual,
        Object.keys(usual).filter((key) => declared && !declared[key]),
      ),
      ...extra,
    }
  })
  return [...set, ...conditions.filter((condition) => !statuses.has(typeIn(condition)))]
}

function conditionEdit({ field, required, forbidden }: ConditionSignal, healthy: boolean): Edit {
  const statuses = new Map<string, string>()
  for (const types of required) {
    for (const type of healthy ? types.slice(-1) : types) statuses.set(type, healthy ? 'True' : 'False')
  }
  for (const type of forbidden) statuses.set(type, healthy || required.length > 0 ? 'False' : 'True')
  return [field.path, (old, schema) => withConditions(old, schema, statuses)]
}

/** The object as its controller would report it when all is well, or when it is failing. */
export function withHealth(
  object: JsonObject,
  resource: Resource,
  { health = {} }: Survey,
  healthy: boolean,
): JsonObject {
  const { conditions, phase, count } = health
  const edits: Edit[] = []
  if (conditions) edits.push(conditionEdit(conditions, healthy))
  if (phase) edits.push([phase.field.path, () => (healthy ? (phase.good[0] ?? null) : phase.bad)])
  if (count) {
    const { counts, wanted } = count
    const place = typeof wanted === 'string' ? ['status', wanted] : wanted.keys
    const number = getIn(object, place) ?? (typeof wanted === 'string' ? 0 : wanted.fallback)
    edits.push(...counts.map((key): Edit => [['status', key], () => (healthy ? number : 0)]))
  }
  return caughtUp(edited(object, resource, edits))
}
