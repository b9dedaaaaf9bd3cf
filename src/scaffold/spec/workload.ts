import { decode } from '../../karmada/go-types/decode.ts'
import { isObject, type Json } from '../../kube/json.ts'
import { type Choices, type Decision, decide } from '../decisions.ts'
import {
  child,
  childrenOf,
  descendants,
  describePath,
  type Field,
  fieldAt,
  isKey,
  loopsIn,
  startsWith,
  typeOf,
} from '../fields.ts'
import type { Resource } from '../resource.ts'

export interface Pod {
  /** Where the pod template is, or the pod spec if it has none around it. */
  field: Field
  spec: Field
  /** Whether it can go to the `kube` functions as it is: a PodTemplateSpec with no field added. */
  isPlain: boolean
}

export interface ReplicaField {
  keys: string[]
  /** The count when the field is left out. */
  fallback: number
  evidence: 'scale' | 'convention' | 'guess' | 'chosen'
}

export interface Workload {
  pods: Pod[]
  replicas?: ReplicaField
  /** Replica counts of parts of the resource, when none stands for the whole. */
  partCounts: Field[]
  /** Container resources beside the replica count, for a kind that builds its own pods. */
  resources?: Field
  decisions: Decision[]
}

export const podKeys = ['containers', 'initContainers', 'volumes', 'imagePullSecrets', 'serviceAccountName']

/** How many of a template's keys Kubernetes does not know, or undefined if it refuses the template. */
function unknownKeys(template: Json): number | undefined {
  const decoded = decode(template, 'PodTemplateSpec')
  return 'error' in decoded ? undefined : decoded.unknown.length
}

const hasContainers = (field: Field): boolean => typeOf(child(field, 'containers')) === 'array'
const keysOf = (field: Field): Json => Object.fromEntries(childrenOf(field).map(({ name }) => [name, null]))

function podAt(field: Field): Pod | undefined {
  const spec = hasContainers(child(field, 'spec')) ? child(field, 'spec') : field
  if (!hasContainers(spec)) return undefined
  const isReadable = (key: string): boolean =>
    child(spec, key).values.every((value) => unknownKeys({ spec: { [key]: value } }) !== undefined)
  if (!podKeys.every(isReadable)) return undefined
  const templates = [keysOf(field), { spec: keysOf(spec) }, ...field.values]
  return {
    field,
    spec,
    isPlain: spec !== field && templates.every((template) => unknownKeys(template) === 0),
  }
}

/** A whole object inside another one, as in a policy, runs no pods of the outer one's. */
export const isEmbedded = (field: Field): boolean =>
  field.values.some((value) => isObject(value) && value.apiVersion && value.kind && value.spec) &&
  !/template$/i.test(field.name)

const countNames = ['replicas', 'replicaCount', 'instances', 'numberOfInstances', 'numReplicas', 'nodeCount']
/** These mean replicas only beside a pod template, or when the status counts the same thing. */
const vagueCountNames = ['parallelism', 'size', 'count', 'nodes']

function countIn(holder: Field, names: readonly string[]): Field | undefined {
  // The replicas of a topic or a volume are copies of data.
  if (typeOf(child(holder, 'partitions')) === 'integer') return undefined
  return names.map((name) => child(holder, name)).find((field) => typeOf(field) === 'integer')
}

export function fallbackOf({ schema }: Field): number {
  return typeof schema?.default === 'number' ? schema.default : 1
}

/** The counts on the way to one of several pod templates that belong to it alone. Together they multiply. */
export function countsOf(pod: Pod, pods: Pod[], spec: Field): Field[] {
  const holders = descendants(spec, (field) => startsWith(pod.field.path, field.path)).filter(
    ({ path }) =>
      startsWith(pod.field.path, path) &&
      pods.every((other) => other === pod || !startsWith(other.field.path, path)),
  )
  return holders.flatMap((holder) =>
    holder === spec ? [] : (countIn(holder, [...countNames, ...vagueCountNames]) ?? []),
  )
}

const found = (field: Field, evidence: ReplicaField['evidence']): ReplicaField => ({
  keys: field.path.filter(isKey),
  fallback: fallbackOf(field),
  evidence,
})

function findReplicas(resource: Resource, pods: Pod[], partCounts: Field[]): ReplicaField | undefined {
  const { root, spec, status, scale } = resource
  const scaled = scale?.specReplicasPath
  if (scaled?.startsWith('.spec.')) return found(fieldAt(root, scaled.split('.').slice(1)), 'scale')
  const statusCounts = childrenOf(status).some(
    (field) => typeOf(field) === 'integer' && /replicas$|^size$/i.test(field.name),
  )
  const runsPods = pods.length > 0 || statusCounts
  const own = countIn(spec, runsPods ? [...countNames, ...vagueCountNames] : countNames)
  if (own) return found(own, own.name === 'replicas' && runsPods ? 'convention' : 'guess')
  const [part] = partCounts
  if (part && partCounts.length === 1 && loopsIn(part.path) === 0 && pods.length <= 1)
    return found(part, 'guess')
  // An object may leave the field at its default; a CRD would have named it.
  const isOmitted =
    !spec.schema && pods[0]?.field.path.length === 2 && typeOf(child(status, 'replicas')) === 'integer'
  return isOmitted && typeOf(child(spec, 'replicas')) === undefined
    ? found(child(spec, 'replicas'), 'guess')
    : undefined
}

function resourcesBeside(root: Field, { keys }: ReplicaField): Field | undefined {
  const field = fieldAt(root, [...keys.slice(0, -1), 'resources'])
  const hasAmounts = ['requests', 'limits'].some((key) => typeOf(child(field, key)) === 'object')
  const isStandard = [keysOf(field), ...field.values].every(
    (resources) => unknownKeys({ spec: { containers: [{ resources }] } }) === 0,
  )
  return hasAmounts && isStandard ? field : undefined
}

const NO_COUNT = 'none'

export function findWorkload(resource: Resource, choices: Choices): Workload {
  const pods: Pod[] = []
  const outsidePods = descendants(resource.spec, (field) => {
    if (
      isEmbedded(field) ||
      pods.some(({ spec }) => podKeys.some((key) => startsWith(field.path, [...spec.path, key])))
    )
      return false
    const pod = podAt(field)
    if (pod) pods.push(pod)
    return !pod || pod.spec === field
  })
  // A chart's `values` are for the chart to interpret.
  const partCounts = outsidePods
    .filter(({ path }) => path.length <= 3 && path[1] !== 'values')
    .flatMap((field) => countIn(field, countNames) ?? [])
  const guess = findReplicas(resource, pods, partCounts)
  const guessed = guess?.keys.join('.') ?? NO_COUNT
  const numbers = outsidePods.filter(
    (field) => typeOf(field) === 'integer' && field.path.length <= 4 && loopsIn(field.path) === 0,
  )
  const options = [
    ...new Set([guessed, ...numbers.slice(0, 30).map(({ path }) => describePath(path)), NO_COUNT]),
  ]
  const decision = decide(choices, 'Replicas', 'The count to divide is', options, guessed)
  const picked = numbers.find(({ path }) => describePath(path) === decision.chosen)
  const replicas = decision.chosen === guessed ? guess : picked && found(picked, 'chosen')
  const resources = replicas && resourcesBeside(resource.root, replicas)
  return { pods, replicas, partCounts, resources, decisions: options.length > 1 ? [decision] : [] }
}
