import { podTemplateTypes } from './pod-template.ts'

/**
 * The Go structs that Karmada decodes into. Each is its JSON fields as `name:type`, with types as Go writes them
 * and `string` when none is given. `name!` is printed even when empty, a `*` type keeps its zero value,
 * and `...Type` embeds a struct. A name without a package is in `v1`.
 */
const structs: Record<string, string> = {
  'v1alpha2.ReplicaRequirements':
    'nodeClaim:v1alpha2.NodeClaim resourceRequest:ResourceList namespace priorityClassName',
  'v1alpha2.NodeClaim':
    'hardNodeAffinity:NodeSelector nodeSelector:map[string]string tolerations:[]Toleration',
  'v1alpha2.Component': 'name! replicas!:int32 replicaRequirements:v1alpha2.ComponentReplicaRequirements',
  'v1alpha2.ComponentReplicaRequirements':
    'nodeClaim:v1alpha2.NodeClaim resourceRequest:ResourceList priorityClassName',
  'v1alpha2.AggregatedStatusItem':
    'clusterName! status:*any applied:bool appliedMessage health:v1alpha2.ResourceHealth',
  'v1alpha1.DependentObjectReference': 'apiVersion! kind! namespace name labelSelector:LabelSelector',
  NodeSelector: 'nodeSelectorTerms!:[]NodeSelectorTerm',
  NodeSelectorTerm: 'matchExpressions:[]NodeSelectorRequirement matchFields:[]NodeSelectorRequirement',
  NodeSelectorRequirement: 'key! operator!:NodeSelectorOperator values:[]string',
  Toleration: 'key operator:TolerationOperator value effect:TaintEffect tolerationSeconds:*int64',
  LabelSelector: 'matchLabels:map[string]string matchExpressions:[]LabelSelectorRequirement',
  LabelSelectorRequirement: 'key! operator!:LabelSelectorOperator values:[]string',
  PartialObjectMetadata: 'apiVersion kind metadata:ObjectMeta',
  ObjectMeta: `name generateName namespace selfLink uid resourceVersion generation:int64 creationTimestamp:Time
    deletionTimestamp:Time deletionGracePeriodSeconds:int64 labels:map[string]string annotations:map[string]string
    ownerReferences:[]OwnerReference finalizers:[]string managedFields:[]ManagedFieldsEntry`,
  OwnerReference: 'apiVersion kind name uid controller:bool blockOwnerDeletion:bool',
  ManagedFieldsEntry: 'manager operation apiVersion time:Time fieldsType fieldsV1:any subresource',
  ...podTemplateTypes,
}

/** For types that load later than the first result. */
export const addStructs = (more: Record<string, string>): void => void Object.assign(structs, more)

export const requirementsType = 'v1alpha2.ReplicaRequirements'
export const componentsType = '[]v1alpha2.Component'
export const dependenciesType = '[]v1alpha1.DependentObjectReference'
export const statusItemType = 'v1alpha2.AggregatedStatusItem'

export interface Field {
  name: string
  type: string
  /** The embedded struct that it comes from, which Go's errors name. */
  embeddedIn?: string
  alwaysPrinted: boolean
  keepsZero: boolean
}

export interface Struct {
  /** By lower-case name, in declaration order. */
  fields: Map<string, Field>
  names: string[]
}

const parsed = new Map<string, Struct>()

function parseFields(notation: string): Field[] {
  return notation.split(/\s+/).flatMap((word) => {
    const embeddedIn = /^\.{3}(.*)/.exec(word)?.[1]
    if (embeddedIn) return parseFields(structs[embeddedIn] ?? '').map((field) => ({ ...field, embeddedIn }))
    const [name = '', type = 'string'] = word.replace(/[!*]/g, '').split(':')
    return { name, type, alwaysPrinted: word.includes('!'), keepsZero: word.includes('*') }
  })
}

export function structOf(type: string): Struct | undefined {
  const known = parsed.get(type)
  if (known || structs[type] === undefined) return known
  const fields = parseFields(structs[type])
  parsed.set(type, {
    fields: new Map(fields.map((field) => [field.name.toLowerCase(), field])),
    names: fields.map((field) => field.name),
  })
  return parsed.get(type)
}

export const listEntryType = (type: string): string | undefined =>
  type.startsWith('[]') ? type.slice(2) : undefined

export const mapValueType = (type: string): string | undefined =>
  type === 'ResourceList' ? 'Quantity' : /^map\[string\](.*)/.exec(type)?.[1]

/** As Go's errors spell it. */
export const qualifiedName = (type: string): string => type.replace(/^(\[\])?(?=[A-Z])/, '$1v1.')
