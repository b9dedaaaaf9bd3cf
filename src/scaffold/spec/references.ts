import { builtInTargets } from '../../karmada/chain/kinds.ts'
import { dns1123SubdomainErrors } from '../../kube/names.ts'
import type { Field } from '../../resource/field.ts'
import { wordsOf } from '../../resource/vocabulary.ts'
import { isItem, isText, keysTo, lineage, texts } from '../fields.ts'
import type { Kind } from '../kind.ts'
import { workloadIn } from './workload.ts'

/** A place that names another object. With neither `kind` nor `versions`, it cannot be followed. */
export interface Reference {
  field: Field
  /** Where the name is: the field itself, or a key inside it. */
  name: Field
  /** Its kind, or if it may name one, the kind that it has when it does not. */
  kind?: string
  /** If it may name its kind: the apiVersion of each kind that it may name without one. */
  versions?: Record<string, string>
  /** Why it is not followed unless the user says so. */
  doubt?: string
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
/** These point at what manages or is managed by the object, which has a policy of its own. */
const notNeeded = /^(scaleTarget|target|parent|owner|claim|resource|node)Refs?$/
/** Every schema with volumes or claims has these, and hardly an object does. */
const seldomUsed = /^(azureFile|cephfs|cinder|flexVolume|iscsi|rbd|scaleIO|storageos|dataSource(Ref)?)$/
const freeForm =
  /^(ownerReferences|labels|annotations|matchLabels|nodeSelector|affinity|ephemeralContainers)$/

const isRefKey = (key: string): boolean => /(^ref|Ref|Reference)s?$/.test(key)

const coreKindIn = (text = ''): string | undefined =>
  /config ?map/i.test(text) ? 'ConfigMap' : /secret/i.test(text) ? 'Secret' : undefined

function kindByKey(field: Field): string | undefined {
  if (otherKinds.test(field.key)) return undefined
  // A list of texts holds names under almost any key, such as `secretsToMount`.
  const words = isItem(field) && isText(field) ? wordsOf(field.key).join(' ') : ''
  const listed = /\b(keys?|labels|annotations|paths|namespaces|types|fields)\b/.test(words)
    ? undefined
    : coreKindIn(words)
  return kindsByKey.find(([pattern]) => pattern.test(field.key))?.[1] ?? listed
}

/** `{name, key}` selects from a Secret, unless something nearby says ConfigMap. */
function selectedKind(field: Field): string | undefined {
  const isSelector =
    field.keys.every((key) => /^(name|key|namespace|optional)$/.test(key)) && isText(field.child('key'))
  if (!isSelector || (isItem(field) && !coreKindIn(field.key) && !isRefKey(field.key))) return undefined
  const hints = [
    field.child('key').schema?.description,
    ...keysTo(field).reverse(),
    field.schema?.description,
  ]
  // A key such as `chartRef` names a kind of its own, unless it is a word for something confidential.
  const namesKind = isRefKey(field.key) && !/password|token|key|cert|credential|auth|user/i.test(field.key)
  return namesKind ? coreKindIn(hints[0]) : (hints.map(coreKindIn).find(Boolean) ?? 'Secret')
}

/** A reference such as `workloadRef`, which may name its kind. */
function typedReference(field: Field, { target }: Kind): Omit<Reference, 'field' | 'name'> {
  const { seen, schema } = field.child('kind')
  const described = /[Dd]efaults? (?:to|is) [`"']?([A-Z]\w+)/.exec(schema?.description ?? '')?.[1]
  const [kind] = texts([schema?.default ?? described ?? null])
  const groupKeys = ['group', 'apiGroup', 'apiVersion'].filter((key) => isText(field.child(key)))
  const groups = groupKeys.flatMap((key) =>
    texts([...field.child(key).seen, field.child(key).schema?.default ?? null]),
  )
  // Where the CRD gives it no way to name a group, it stays in the object's own.
  const isOwnGroup =
    groups.includes(target.apiVersion.split('/')[0] ?? '') ||
    (!!field.schema?.properties && groupKeys.length === 0)
  const versionOf = (name: string): string | undefined => {
    const builtIn =
      name === 'ConfigMap' ? 'v1' : builtInTargets.find((each) => each.kind === name)?.apiVersion
    // A dependency lies in a namespace, and by convention a kind such as ClusterIssuer does not.
    return builtIn ?? (isOwnGroup && !/^Cluster[A-Z]/.test(name) ? target.apiVersion : undefined)
  }
  const kinds = texts([...seen, ...(schema?.enum ?? []), kind ?? null])
  const named = kinds.some((name) => coreKindIn(name) === name) ? ['Secret', 'ConfigMap', ...kinds] : kinds
  const versions = Object.fromEntries(
    named.flatMap((name) => (versionOf(name) ? [[name, versionOf(name) ?? '']] : [])),
  )
  if (!groupKeys.includes('apiVersion') && Object.keys(versions).length === 0) return {}
  const doubt = notNeeded.test(field.key) ? 'such an object usually has a policy of its own' : undefined
  return { kind, versions, doubt }
}

function referenceAt(field: Field, resource: Kind): Reference | undefined {
  const kind = kindByKey(field)
  if (isText(field)) {
    const isName = texts(field.seen).every((name) => name === '' || dns1123SubdomainErrors(name).length === 0)
    const holdsNames = isName && !(isItem(field) ? /keys$/i : notNames).test(field.key) && !field.schema?.enum
    return holdsNames && (kind || /[a-z]Refs?$/.test(field.key)) ? { field, name: field, kind } : undefined
  }
  if (field.shownType !== 'map' || field.hasFreeKeys) return undefined
  const name = ['name', 'secretName', 'configMapName'].map((key) => field.child(key)).find(isText)
  if (!name) return undefined
  const own = field.child('kind')
  const kinds = texts([...own.seen, ...(own.schema?.enum ?? [])])
  // Where the kind may be left out, the key says what it is.
  if (kind && kinds.every((each) => each === kind)) return { field, name, kind }
  if (name.key !== 'name') return undefined
  const looksLikeOne = isRefKey(field.key) || /\breferent\b/.test(name.schema?.description ?? '')
  if (isText(own)) {
    const hasNothingElse = field.keys.every((key) =>
      /^(kind|name|namespace|apiVersion|apiGroup|group)$/.test(key),
    )
    const isReference =
      looksLikeOne || (hasNothingElse && !isItem(field)) || /From$/.test(field.key) || kinds.some(coreKindIn)
    return isReference ? { field, name, ...typedReference(field, resource) } : undefined
  }
  const selected = selectedKind(field)
  // A map that has much besides a name is a part of the object, and may hold references of its own.
  return selected || (looksLikeOne && field.keys.length <= 3) ? { field, name, kind: selected } : undefined
}

/** References inside a pod are left to `kube.getPodDependencies`. */
export function findReferences(resource: Kind): Reference[] {
  const references = new Map<Field, Reference>()
  const isClosed = (field: Field): boolean =>
    references.has(field) ||
    freeForm.test(field.key) ||
    (field.seen.length === 0 && seldomUsed.test(field.key))
  for (const field of workloadIn(resource.spec).others) {
    const reference = lineage(field).some(isClosed) ? undefined : referenceAt(field, resource)
    if (reference) references.set(field, reference)
  }
  return [...references.values()]
}
