import { dns1123SubdomainErrors } from '../kube/names.ts'
import { child, descendants, type Field, isKey, startsWith, typeOf } from './fields.ts'
import { isEmbedded, type Pod, podKeys } from './find-workload.ts'

/** A place that names a Secret, a ConfigMap, a ServiceAccount or a PersistentVolumeClaim. */
export interface Reference {
  field: Field
  /** Absent: the reference has a `kind` of its own. */
  kind?: string
  /** The key of the name, when the reference is an object and not just text. */
  nameKey?: string
  hasNamespace: boolean
}

const kindsByKey: [RegExp, string][] = [
  [/secret_?(key)?_?(name|ref|reference|selector)?s?$/i, 'Secret'],
  [/config_?map_?(key)?_?(name|ref|reference|selector)?s?$/i, 'ConfigMap'],
  [/^serviceAccount(Name|Ref)$/, 'ServiceAccount'],
  [/^(claimName|existingClaim)$/, 'PersistentVolumeClaim'],
]

/** An ExternalSecret, a SealedSecret and their like are kinds of their own. */
const otherKinds = /(external|sealed|push|remote)_?secret/i
/** Text under such a key is the confidential value itself, or a key inside a Secret. */
const notNames = /^(client|api|app|shared|consumer|webhook|jwt|cookie)?_?secrets?$|key$/i
/** Every schema with `volumes` has these, and hardly an object does. */
const legacyVolumes = /^(azureFile|cephfs|cinder|flexVolume|iscsi|rbd|scaleIO|storageos)$/

const typedKinds = ['Secret', 'ConfigMap']
const isText = (field: Field): boolean => typeOf(field) === 'string'

function kindOf(field: Field): string | undefined {
  if (otherKinds.test(field.name)) return undefined
  const byKey = kindsByKey.find(([pattern]) => pattern.test(field.name))?.[1]
  // A SecretKeySelector is known by its description, whatever the field is called.
  const described = /\b(secret|config ?map) to select from/i.exec(
    child(field, 'key').schema?.description ?? '',
  )?.[1]
  return byKey ?? (described && (/secret/i.test(described) ? 'Secret' : 'ConfigMap'))
}

function referenceAt(field: Field): Reference | undefined {
  const kind = kindOf(field)
  if (isText(field)) {
    const isName = field.values.every(
      (name) => name === '' || dns1123SubdomainErrors(String(name)).length === 0,
    )
    const isListed = !isKey(field.path.at(-1))
    const holdsNames = isName && (isListed || !notNames.test(field.name)) && !field.schema?.enum
    return kind && holdsNames ? { field, kind, hasNamespace: false } : undefined
  }
  const nameKey = ['name', 'secretName', 'configMapName'].find((key) => isText(child(field, key)))
  if (!nameKey || typeOf(field) !== 'object') return undefined
  const hasNamespace = isText(child(field, 'namespace'))
  const { values, schema } = child(field, 'kind')
  const namedKinds = [...values, ...(schema?.enum ?? [])]
  if (nameKey === 'name' && namedKinds.some((named) => typedKinds.includes(String(named)))) {
    // Where the kind may be left out, the key says what it is.
    if (!kind || typedKinds.every((typed) => namedKinds.includes(typed)))
      return { field, nameKey, hasNamespace }
  } else if (values.length > 0) return undefined
  return kind ? { field, kind, nameKey, hasNamespace } : undefined
}

/** References inside a pod are left to `kube.getPodDependencies`. */
export function findReferences(spec: Field, pods: Pod[]): Reference[] {
  const inPods = pods.flatMap((pod) =>
    pod.isPlain ? [pod.field.path] : podKeys.map((key) => [...pod.spec.path, key]),
  )
  const references: Reference[] = []
  descendants(spec, (field) => {
    const isIgnored = field.values.length === 0 && legacyVolumes.test(field.name)
    const isFreeForm = /^(labels|annotations|matchLabels|nodeSelector)$/.test(field.name)
    if (isIgnored || isFreeForm || isEmbedded(field) || inPods.some((path) => startsWith(field.path, path)))
      return false
    const reference = referenceAt(field)
    if (reference) references.push(reference)
    return !reference
  })
  return references
}
