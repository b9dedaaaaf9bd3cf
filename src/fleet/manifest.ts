import { getIn, isObject, type Json, type JsonObject } from '../kube/json.ts'

export const TEMPLATE_GENERATION = 'resourcetemplate.karmada.io/generation'
/** The only place where a member's object names its cluster. */
export const WORK_NAMESPACE = 'work.karmada.io/namespace'
export const WORK_PREFIX = 'karmada-es-'

export const mapAt = (root: Json | undefined, ...path: string[]): JsonObject => {
  const value = getIn(root, path)
  return isObject(value) ? value : {}
}

export const without = (object: JsonObject, keys: readonly string[]): JsonObject =>
  Object.fromEntries(Object.entries(object).filter(([key]) => !keys.includes(key)))

export const withMetadata = (object: JsonObject, fields: JsonObject): JsonObject => ({
  ...object,
  metadata: { ...mapAt(object, 'metadata'), ...fields },
})

export const withStatus = (object: JsonObject, status: Json | undefined): JsonObject =>
  status === undefined ? without(object, ['status']) : { ...object, status }

/** An API server counts from 1, so a sample without a generation stands for the first. */
export function generationOf(object: JsonObject): number {
  const { generation } = mapAt(object, 'metadata')
  return typeof generation === 'number' ? generation : 1
}

const copiedFromLive = ['resourceVersion', 'finalizers', 'ownerReferences']
const serverFields = [
  ...copiedFromLive,
  'creationTimestamp',
  'deletionTimestamp',
  'deletionGracePeriodSeconds',
  'generation',
  'managedFields',
  'selfLink',
  'uid',
]

/** The object without its status and what an API server filled in. */
export const pruned = (object: JsonObject): JsonObject => ({
  ...without(object, ['status']),
  metadata: without(mapAt(object, 'metadata'), serverFields),
})

function bindingAnnotations(template: JsonObject): JsonObject {
  const { name = '', namespace } = mapAt(template, 'metadata')
  const binding = `${name}-${template.kind}`.replaceAll(':', '.').toLowerCase()
  if (!namespace) return { 'clusterresourcebinding.karmada.io/name': binding }
  return { 'resourcebinding.karmada.io/namespace': namespace, 'resourcebinding.karmada.io/name': binding }
}

/** The manifest in a cluster's Work. Karmada's random IDs and hashed names are left out. */
export const manifestFor = (revised: JsonObject, cluster: string): JsonObject =>
  withMetadata(pruned(revised), {
    labels: { ...mapAt(revised, 'metadata', 'labels'), 'karmada.io/managed': 'true' },
    annotations: {
      ...mapAt(revised, 'metadata', 'annotations'),
      ...bindingAnnotations(revised),
      [TEMPLATE_GENERATION]: String(generationOf(revised)),
      [WORK_NAMESPACE]: `${WORK_PREFIX}${cluster}`,
    },
  })

/** A key that Karmada once wrote, and that the manifest no longer has, is not the member's to keep. */
function withMemberKeys(manifest: JsonObject, live: JsonObject, map: 'labels' | 'annotations'): JsonObject {
  const managed = mapAt(live, 'metadata', 'annotations')[`resourcetemplate.karmada.io/managed-${map}`]
  const added = without(mapAt(live, 'metadata', map), typeof managed === 'string' ? managed.split(',') : [])
  return { ...added, ...mapAt(manifest, 'metadata', map) }
}

/** Retain's desired object: the manifest, with what Karmada itself keeps from the live object. */
export const desiredForRetain = (manifest: JsonObject, live: JsonObject): JsonObject =>
  withMetadata(manifest, {
    ...Object.fromEntries(
      Object.entries(mapAt(live, 'metadata')).filter(([key]) => copiedFromLive.includes(key)),
    ),
    labels: withMemberKeys(manifest, live, 'labels'),
    annotations: withMemberKeys(manifest, live, 'annotations'),
  })
