// Kubernetes' own types, which many kinds embed under the same keys.
import { listEntryType, mapValueType, structOf } from '../karmada/go-types/types.ts'
import { getIn, isObject, type Json } from '../kube/json.ts'
import { schemaAt } from '../kube/schema.ts'
import type { Evidence } from './evidence.ts'
import { EACH, type Steps, valuesAt } from './steps.ts'
import { namedKeys } from './usage.ts'

/** The type that a key has by convention. */
const conventionalTypes = new Map([
  ['metadata', 'ObjectMeta'],
  ['template', 'PodTemplateSpec'],
  ['podTemplate', 'PodTemplateSpec'],
  ['containers', '[]Container'],
  ['initContainers', '[]Container'],
  ['volumes', '[]Volume'],
  ['env', '[]EnvVar'],
  ['envFrom', '[]EnvFromSource'],
  ['imagePullSecrets', '[]LocalObjectReference'],
  ['tolerations', '[]Toleration'],
  ['affinity', 'Affinity'],
  ['resources', 'ResourceRequirements'],
  ['requests', 'ResourceList'],
  ['limits', 'ResourceList'],
  ['nodeSelector', 'map[string]string'],
  ['matchLabels', 'map[string]string'],
  ['labels', 'map[string]string'],
  ['annotations', 'map[string]string'],
  ['conditions', '[]Condition'],
])

/** Of those, the ones that no kind requires. */
export const optionalByConvention = new Set(
  [...conventionalTypes.keys()].filter(
    (key) => !['metadata', 'template', 'podTemplate', 'containers', 'matchLabels'].includes(key),
  ),
)

/** Every kind adds to these, so they are no closed struct. */
const conditionFields = new Map([
  ['type', 'string'],
  ['status', 'string'],
  ['reason', 'string'],
  ['message', 'string'],
])

export function goTypeOfChild(goType: string, step: Steps[number]): string | undefined {
  if (step === EACH) return listEntryType(goType) ?? mapValueType(goType)
  if (goType === 'Condition') return conditionFields.get(step)
  const field = structOf(goType)?.fields.get(step.toLowerCase())
  return field?.name === step ? field.type : mapValueType(goType)
}

const words = (lists: Record<string, string>): Map<string, string[]> =>
  new Map(Object.entries(lists).map(([name, list]) => [name, list.split(/\s+/)]))

/** Required, or so in practice: a reference without a name refers to nothing. Their other fields are optional. */
export const requiredFields = words({
  PodTemplateSpec: 'spec',
  PodSpec: 'containers',
  Container: 'name image',
  EphemeralContainer: 'name image',
  ContainerPort: 'containerPort',
  EnvVar: 'name',
  Volume: 'name',
  VolumeMount: 'name mountPath',
  LocalObjectReference: 'name',
  OwnerReference: 'apiVersion kind name uid',
  ConfigMapEnvSource: 'name',
  ConfigMapKeySelector: 'name key',
  ConfigMapProjection: 'name',
  ConfigMapVolumeSource: 'name',
  SecretEnvSource: 'name',
  SecretKeySelector: 'name key',
  SecretProjection: 'name',
  SecretVolumeSource: 'secretName',
  AzureFileVolumeSource: 'secretName shareName',
  CSIVolumeSource: 'driver',
  HostPathVolumeSource: 'path',
  PersistentVolumeClaimVolumeSource: 'claimName',
  ProjectedVolumeSource: 'sources',
  NodeSelector: 'nodeSelectorTerms',
  NodeSelectorRequirement: 'key operator',
  LabelSelectorRequirement: 'key operator',
  Condition: 'type status',
})

/** What a generated value has besides, so that `kube` finds requirements and a dependency in it. */
export const usualFields = words({
  PodSpec: 'serviceAccountName',
  Container: 'resources',
  ResourceRequirements: 'requests',
  ResourceList: 'cpu memory',
  Toleration: 'key',
})

/** Karmada adds labels and annotations of its own before a script sees an object. */
export const alwaysInMetadata =
  'name namespace uid resourceVersion generation creationTimestamp labels annotations'.split(' ')

/** What the API server fills into the pod of a built-in kind. */
export const defaultedFields = words({
  PodTemplateSpec: 'metadata',
  PodSpec: 'restartPolicy dnsPolicy schedulerName securityContext terminationGracePeriodSeconds',
  Container: 'resources imagePullPolicy terminationMessagePath terminationMessagePolicy',
  ContainerPort: 'protocol',
})

const keysIn = (values: Json[]): string[] => values.filter(isObject).flatMap(Object.keys)

const showsPod = ({ schema, seen }: Evidence): boolean =>
  schema?.properties
    ? schemaAt(schema, ['spec', 'containers'])?.type === 'array'
    : seen.some((value) => Array.isArray(getIn(value, ['spec', 'containers'])))

/** The type that a key suggests, unless the scripts, the samples or the CRD show something else there. */
export function conventionalType(key: string, evidence: Evidence): string | undefined {
  const { usage, seen, schema } = evidence
  if (showsPod(evidence)) return 'PodTemplateSpec'
  const goType = conventionalTypes.get(key)
  if (!goType || usage.uses.has('number') || usage.uses.has('string')) return undefined

  const entryType = listEntryType(goType)
  const isOtherForm = entryType
    ? !seen.every(Array.isArray) || (schema?.type ?? 'array') !== 'array' || namedKeys(usage).length > 0
    : !seen.every(isObject) || (schema?.type ?? 'object') !== 'object' || usage.uses.has('list')
  if (isOtherForm) return undefined

  const names = structOf(entryType ?? goType)?.names
  const itemUsage = usage.children.get(EACH)
  if (!names) return namedKeys(itemUsage).length > 0 && !entryType ? undefined : goType
  const shown = [
    ...keysIn(entryType ? valuesAt(seen, [EACH]) : seen),
    ...Object.keys((entryType ? schema?.items : schema)?.properties ?? {}),
  ]
  if (!shown.every((name) => names.includes(name))) return undefined
  if (goType !== 'PodTemplateSpec')
    return namedKeys(entryType ? itemUsage : usage).every((name) => names.includes(name)) ? goType : undefined

  // A pod's fields read from the template itself are a slip, and no sign of another type.
  const podNames = [...(structOf('PodSpec')?.names ?? []), ...names, 'labels', 'annotations']
  const inPod = [
    ...namedKeys(usage),
    ...namedKeys(usage.children.get('spec')),
    ...keysIn(valuesAt(seen, ['spec'])),
    ...Object.keys(schema?.properties?.spec?.properties ?? {}),
  ]
  return inPod.every((name) => podNames.includes(name)) ? goType : undefined
}
