import { getIn, type JsonObject, textAt } from '../kube/json.ts'
import {
  annotationsOf,
  labelsOf,
  listAt,
  mapAt,
  nameOf,
  namespaceOf,
  only,
  withMetadata,
  without,
  withoutAt,
} from '../kube/objects.ts'
import { oncePer } from '../text/collections.ts'

export const TEMPLATE_GENERATION = 'resourcetemplate.karmada.io/generation'
export const MANAGED = 'karmada.io/managed'
export const WORK_NAME = 'work.karmada.io/name'
/** The only place where a member's object names its cluster. */
export const WORK_NAMESPACE = 'work.karmada.io/namespace'
export const WORK_PREFIX = 'karmada-es-'
const managedKeys = (map: 'labels' | 'annotations'): string => `resourcetemplate.karmada.io/managed-${map}`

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

/** The object without its status and the metadata that an API server filled in. */
export const withoutServerState = (object: JsonObject): JsonObject => ({
  ...without(object, ['status']),
  metadata: without(mapAt(object, 'metadata'), serverFields),
})

const ANNOTATIONS = ['metadata', 'annotations']
const withJobPrefix = (...keys: string[]): string[] =>
  keys.flatMap((key) => [key, `batch.kubernetes.io/${key}`])

/** Karmada goes by the kind's name alone, so a Volcano Job is pruned as a Job. */
function prunedByKind(object: JsonObject): JsonObject {
  switch (object.kind) {
    case 'Deployment': {
      const revision = 'deployment.kubernetes.io/revision'
      return withoutAt(object, ANNOTATIONS, [revision, `${revision}-history`])
    }
    case 'Job': {
      const job = withoutAt(object, ['spec'], ['ttlSecondsAfterFinished'])
      if (mapAt(job, 'spec').manualSelector === true) return job
      return withoutAt(
        withoutAt(job, ['spec', 'selector', 'matchLabels'], withJobPrefix('controller-uid')),
        ['spec', 'template', 'metadata', 'labels'],
        withJobPrefix('controller-uid', 'job-name'),
      )
    }
    case 'Service': {
      const { clusterIP = 'None' } = mapAt(object, 'spec')
      return clusterIP === 'None' ? object : withoutAt(object, ['spec'], ['clusterIP', 'clusterIPs'])
    }
    case 'ServiceAccount': {
      const secrets = listAt(object, 'secrets')
      // Karmada's loop does not step back after a removal, so the next entry escapes.
      for (let i = 0; i < secrets.length; i++) {
        if (textAt(secrets[i], 'name').startsWith(`${nameOf(object)}-token-`)) secrets.splice(i, 1)
      }
      return object.secrets ? { ...object, secrets } : object
    }
    case 'Secret':
      return object.type === 'kubernetes.io/service-account-token'
        ? { ...withoutAt(object, ANNOTATIONS, ['kubernetes.io/service-account.uid']), data: null }
        : object
    case 'PersistentVolumeClaim':
      return withoutAt(object, ANNOTATIONS, ['volume.kubernetes.io/selected-node'])
    default:
      return object
  }
}

/** What Karmada sends of an object, and what it compares to see whether a member's object was edited. */
export const pruned = oncePer((object: JsonObject): JsonObject => prunedByKind(withoutServerState(object)))

const bindingName = (object: JsonObject): string =>
  `${nameOf(object)}-${object.kind}`.replaceAll(':', '.').toLowerCase()

/** The annotations that name the policy or the binding, whose keys depend on the template's scope. */
function ownerAnnotations(object: JsonObject, owner: 'propagationpolicy' | 'resourcebinding'): JsonObject {
  const namespace = namespaceOf(object)
  if (!namespace) return { [`cluster${owner}.karmada.io/name`]: bindingName(object) }
  return { [`${owner}.karmada.io/namespace`]: namespace, [`${owner}.karmada.io/name`]: bindingName(object) }
}

/** The template once a policy has claimed it. */
export const claimed = (template: JsonObject): JsonObject =>
  withMetadata(template, {
    labels: {
      ...labelsOf(template),
      [`${namespaceOf(template) ? '' : 'cluster'}propagationpolicy.karmada.io/permanent-id`]: 'policy-id',
    },
    annotations: { ...annotationsOf(template), ...ownerAnnotations(template, 'propagationpolicy') },
  })

interface ManifestOptions {
  /** Absent: the manifest is for several clusters, and names none. */
  cluster?: string
  /** Karmada has recorded the template's generation since 1.11. */
  withGeneration: boolean
}

/** The manifest in a cluster's Work. Most of Karmada's random IDs are left out. */
export function manifestFor(revised: JsonObject, { cluster, withGeneration }: ManifestOptions): JsonObject {
  const generation = getIn(revised, ['metadata', 'generation'])
  const manifest = pruned(revised)
  const labels = { ...labelsOf(manifest), [MANAGED]: 'true' }
  const annotations: JsonObject = {
    ...annotationsOf(manifest),
    ...ownerAnnotations(manifest, 'resourcebinding'),
    ...(withGeneration && generation ? { [TEMPLATE_GENERATION]: String(generation) } : {}),
    [WORK_NAME]: bindingName(manifest),
    ...(cluster === undefined ? {} : { [WORK_NAMESPACE]: `${WORK_PREFIX}${cluster}` }),
    [managedKeys('labels')]: Object.keys(labels).sort().join(),
    [managedKeys('annotations')]: '',
  }
  annotations[managedKeys('annotations')] = Object.keys(annotations).sort().join()
  return withMetadata(manifest, { labels, annotations })
}

/** A key that Karmada once wrote, and that the manifest no longer has, is not the member's to keep. */
function withMemberKeys(manifest: JsonObject, live: JsonObject, map: 'labels' | 'annotations'): JsonObject {
  const managed = textAt(annotationsOf(live), managedKeys(map)).split(',')
  return { ...without(mapAt(live, 'metadata', map), managed), ...mapAt(manifest, 'metadata', map) }
}

/** Retain's desired object: the manifest, with what Karmada itself keeps from the live object. */
export const desiredForRetain = (manifest: JsonObject, live: JsonObject): JsonObject =>
  withMetadata(manifest, {
    ...only(mapAt(live, 'metadata'), copiedFromLive),
    labels: withMemberKeys(manifest, live, 'labels'),
    annotations: withMemberKeys(manifest, live, 'annotations'),
  })

const isBookkeeping = (key: string, kept: readonly string[]): boolean =>
  /(^|\.)karmada\.io\//.test(key) && !key.endsWith('/retain-replicas') && !kept.includes(key)

/** The object without the labels and annotations that Karmada adds, but for those `kept`. */
export function withoutBookkeeping(object: JsonObject, kept: readonly string[] = []): JsonObject {
  const metadata = without(mapAt(object, 'metadata'), ['labels', 'annotations'])
  for (const map of ['labels', 'annotations']) {
    const own = Object.entries(mapAt(object, 'metadata', map)).filter(([key]) => !isBookkeeping(key, kept))
    if (own.length > 0) metadata[map] = Object.fromEntries(own)
  }
  return { ...object, metadata }
}
