import { builtInTargets } from '../../karmada/chain/kinds.ts'
import { dns1123SubdomainErrors } from '../../kube/names.ts'
import { type Choices, type Decision, decide } from '../decisions.ts'
import {
  child,
  descendants,
  describePath,
  type Field,
  isKey,
  startsWith,
  texts,
  typeOf,
  wordsOf,
} from '../fields.ts'
import type { Resource } from '../resource.ts'
import { isEmbedded, type Pod, podKeys } from './workload.ts'

/** A place that names another object. */
export interface Reference {
  field: Field
  /** Absent: the reference has a `kind` of its own. */
  kind?: string
  /** The key of the name, when the reference is an object and not just text. */
  nameKey?: string
  hasNamespace: boolean
  /** For a reference with a `kind` of its own: the apiVersion of each kind that it may name without one. */
  versions?: Record<string, string>
  /** Why it is not followed unless the user says so. */
  doubt?: string
}

export interface References {
  followed: Reference[]
  decisions: Decision[]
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

const isText = (field: Field): boolean => typeOf(field) === 'string'

function kindOf(field: Field): string | undefined {
  if (otherKinds.test(field.name)) return undefined
  const byKey = kindsByKey.find(([pattern]) => pattern.test(field.name))?.[1]
  // A SecretKeySelector is known by its description, whatever the field is called.
  const described = /\b(secret|config ?map) to select from/i.exec(
    child(field, 'key').schema?.description ?? '',
  )?.[1]
  const words = isKey(field.path.at(-1)) ? [] : wordsOf(field.name)
  // A list of texts holds names under almost any key, such as `secretsToMount`.
  const listed =
    isText(field) &&
    !words.some((word) => /^(keys?|labels|annotations|paths|namespaces|types|fields)$/.test(word))
  const byWord = listed ? /secret|config ?map/.exec(words.join(' '))?.[0] : undefined
  const hint = described ?? byWord
  return byKey ?? (hint && (/secret/i.test(hint) ? 'Secret' : 'ConfigMap'))
}

/** These point at what manages or is managed by the object, which has a policy of its own. */
const notNeeded = /^(scaleTarget|target|parent|owner|claim|resource|node)Refs?$/

/** A reference such as `workloadRef`, which names its kind. */
function typedReference(field: Field, kinds: string[], { target }: Resource): Reference | undefined {
  const isCore = kinds.some((kind) => kind === 'Secret' || kind === 'ConfigMap')
  if (!isCore && !/(Ref|Reference|From)s?$/.test(field.name)) return undefined
  const groups = texts(['group', 'apiGroup'].flatMap((key) => child(field, key).values))
  const versionOf = (kind: string): string | undefined => {
    const known =
      kind === 'ConfigMap' ? { apiVersion: 'v1' } : builtInTargets.find((each) => each.kind === kind)
    return groups.includes(target.apiVersion.split('/')[0] ?? '') ? target.apiVersion : known?.apiVersion
  }
  const hasVersion = isText(child(field, 'apiVersion'))
  const unversioned = hasVersion && !isCore ? [] : [...(isCore ? ['Secret', 'ConfigMap'] : []), ...kinds]
  const versions = Object.fromEntries(
    unversioned.flatMap((kind) => (versionOf(kind) ? [[kind, versionOf(kind) ?? '']] : [])),
  )
  if (!hasVersion && Object.keys(versions).length === 0) return undefined
  const doubt = notNeeded.test(field.name) ? 'such an object usually has a policy of its own' : undefined
  return {
    field,
    nameKey: 'name',
    hasNamespace: isText(child(field, 'namespace')) || !field.schema,
    versions,
    doubt,
  }
}

function referenceAt(field: Field, resource: Resource): Reference | undefined {
  const kind = kindOf(field)
  if (isText(field)) {
    const isName = field.values.every(
      (name) => name === '' || (typeof name === 'string' && dns1123SubdomainErrors(name).length === 0),
    )
    const isListed = !isKey(field.path.at(-1))
    const holdsNames = isName && !(isListed ? /keys$/i : notNames).test(field.name) && !field.schema?.enum
    return kind && holdsNames ? { field, kind, hasNamespace: false } : undefined
  }
  const nameKey = ['name', 'secretName', 'configMapName'].find((key) => isText(child(field, key)))
  if (!nameKey || typeOf(field) !== 'object') return undefined
  const hasNamespace = isText(child(field, 'namespace'))
  const { values, schema } = child(field, 'kind')
  const kinds = texts([...values, ...(schema?.enum ?? [])])
  // Where the kind may be left out, the key says what it is.
  if (kind ? kinds.some((named) => named !== kind) : isText(child(field, 'kind'))) {
    return nameKey === 'name' ? typedReference(field, kinds, resource) : undefined
  }
  return kind ? { field, kind, nameKey, hasNamespace } : undefined
}

/** References inside a pod are left to `kube.getPodDependencies`. */
export function findReferences(resource: Resource, pods: Pod[], choices: Choices): References {
  const inPods = pods.flatMap((pod) =>
    pod.isPlain ? [pod.field.path] : podKeys.map((key) => [...pod.spec.path, key]),
  )
  const references: Reference[] = []
  descendants(resource.spec, (field) => {
    const isIgnored = field.values.length === 0 && legacyVolumes.test(field.name)
    const isFreeForm = /^(ownerReferences|labels|annotations|matchLabels|nodeSelector)$/.test(field.name)
    if (isIgnored || isFreeForm || isEmbedded(field) || inPods.some((path) => startsWith(field.path, path)))
      return false
    const reference = referenceAt(field, resource)
    if (reference) references.push(reference)
    return !reference
  })
  const decisions = references.map(({ field, kind = 'object', doubt }) =>
    decide(
      choices,
      'Dependencies',
      `The ${kind} in \`${describePath(field.path)}\``,
      ['follows', 'is ignored'],
      doubt ? 'is ignored' : 'follows',
      doubt,
    ),
  )
  return { followed: references.filter((_, i) => decisions[i]?.chosen === 'follows'), decisions }
}
