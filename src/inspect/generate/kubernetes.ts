// What is known about Kubernetes' own types, wherever they appear.
import { listEntryType, mapValueType, structOf } from '../../karmada/go-types/types.ts'
import { EACH, type Steps } from '../flow/shape.ts'

export const TEMPLATE_GENERATION = 'resourcetemplate.karmada.io/generation'

/** The type that a key has by convention. */
export const conventionalTypes = new Map([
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

export const words = (lists: Record<string, string>): Map<string, string[]> =>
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
