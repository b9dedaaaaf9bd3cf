import { generationOf, mapAt, withMetadata, without } from '../../fleet/objects.ts'
import { caughtUp } from '../../fleet/stories/members.ts'
import { generationAnnotation } from '../../karmada/chain/kinds.ts'
import { getIn, type Json, type JsonObject } from '../../kube/json.ts'
import type { Schema } from '../../kube/schema.ts'
import { type Step, valuesAt } from '../fields.ts'
import type { Resource } from '../resource.ts'
import { leavesOf } from '../status/merges.ts'
import type { Survey } from '../survey.ts'
import { changedAt, sampleOf, withinBounds } from './schema-sample.ts'

type Edit = [path: Step[], change: (old: Json | undefined, schema: Schema | undefined) => Json | undefined]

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
export function fromSchema(resource: Resource, { workload, references, merges }: Survey): JsonObject {
  const { target, namespaced, spec } = resource
  const { replicas, pods, resources } = workload
  const nearest = references.followed
    .filter(({ kind }) => kind)
    .toSorted((a, b) => a.field.path.length - b.field.path.length)
    .slice(0, 2)
  const edits: Edit[] = [
    ...(spec.schema ? [[['spec'], (_, schema) => sampleOf(schema)] satisfies Edit] : []),
    ...(replicas
      ? [[replicas.keys, (_, schema) => withinBounds(SAMPLE_REPLICAS, schema)] satisfies Edit]
      : []),
    ...(resources
      ? [[[...resources.path, 'requests'], () => ({ cpu: '500m', memory: '256Mi' })] satisfies Edit]
      : []),
    ...pods.map(({ spec }): Edit => [[...spec.path, 'containers'], () => samplePod.containers ?? []]),
    ...nearest.map(
      ({ field, kind = '', nameKey }): Edit => [
        nameKey ? [...field.path, nameKey] : field.path,
        () => `example-${kind.toLowerCase()}`,
      ],
    ),
    ...merges
      .filter((merge) => !merge.parts && merge.merging === 'sum' && merge.field.schema?.type === 'integer')
      .map(
        ({ field }): Edit => [
          field.path,
          () => (/^un|fail|pending|misscheduled/i.test(field.name) ? 0 : SAMPLE_REPLICAS),
        ],
      ),
    ...(resource.generation ? [[['status', 'observedGeneration'], () => 1] satisfies Edit] : []),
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

/** What a member cluster would hold: Karmada notes there which generation of the template it has. */
export function asPropagated(object: JsonObject, resource: Resource): JsonObject {
  const observed = getIn(object, ['status', 'observedGeneration'])
  const isCounted = getIn(object, ['metadata', 'generation']) !== undefined || typeof observed === 'object'
  const generation = (!isCounted && resource.generation && Number(observed)) || generationOf(object)
  const annotations = {
    ...mapAt(object, 'metadata', 'annotations'),
    [generationAnnotation]: String(generation),
  }
  return withMetadata(object, resource.generation ? { generation, annotations } : { generation })
}

/** The object as its controller would report it when all is well, or when it is failing. */
export function withHealth(
  object: JsonObject,
  resource: Resource,
  { health }: Survey,
  healthy: boolean,
): JsonObject {
  const edits = health.checks
    .filter(
      ({ field, needsField }) =>
        needsField || field.path.length === 2 || valuesAt(object, field.path).length > 0,
    )
    .flatMap(({ field, set }): Edit[] => (set ? [[field.path, (old) => set(old, healthy)]] : []))
  return caughtUp(edited(object, resource, edits))
}

/** The object with the larger (0) or the smaller (1) half of each count, as one of two members that divide it. */
export function halved(object: JsonObject, half: 0 | 1, resource: Resource, { merges }: Survey): JsonObject {
  const share = (count: Json | undefined): Json | undefined =>
    typeof count === 'number' ? Math.floor((count + 1 - half) / 2) : count
  const summed = leavesOf(merges).filter(
    ({ field, merging }) => merging === 'sum' && valuesAt(object, field.path).length > 0,
  )
  return edited(
    object,
    resource,
    summed.map(({ field }): Edit => [field.path, share]),
  )
}
