import { decode } from '../../karmada/go-types/decode.ts'
import { isObject, type Json } from '../../kube/json.ts'
import type { Field } from '../../resource/field.ts'
import { oncePer } from '../../text/collections.ts'
import { isInteger, lineage } from '../fields.ts'
import { block, when } from '../lua/text.ts'

export interface Pod {
  /** The pod template, or the pod spec if it has none around it. */
  field: Field
  spec: Field
  /** Whether it can go to the `kube` functions as it is: a PodTemplateSpec with no field added. */
  isPlain: boolean
}

const podKeys = ['containers', 'initContainers', 'volumes', 'imagePullSecrets', 'serviceAccountName']

const schedulingKeys = ['nodeSelector', 'affinity', 'tolerations', 'priorityClassName']

/** How many of a template's keys Kubernetes does not know, or undefined if it refuses the template. */
function unknownKeys(template: Json): number | undefined {
  const decoded = decode(template, 'PodTemplateSpec')
  return 'error' in decoded ? undefined : decoded.unknown.length
}

const hasContainers = (field: Field): boolean => field.child('containers').shownType === 'list'
const outlineOf = (field: Field): Json => Object.fromEntries(field.keys.map((key) => [key, null]))

function podAt(field: Field): Pod | undefined {
  if (field.shownType !== 'map' || field.hasFreeKeys) return undefined
  const spec =
    hasContainers(field.child('spec')) && !field.child('spec').hasFreeKeys ? field.child('spec') : field
  const isReadable = (key: string): boolean =>
    spec.child(key).seen.every((value) => unknownKeys({ spec: { [key]: value } }) !== undefined)
  if (!hasContainers(spec) || !podKeys.every(isReadable)) return undefined
  const templates = [outlineOf(field), { spec: outlineOf(spec) }, ...field.seen]
  return {
    field,
    spec,
    isPlain: spec !== field && templates.every((template) => unknownKeys(template) === 0),
  }
}

/** The Lua for a pod template, from that for `podValue`. */
export const templateOf = (pod: Pod, value: string): string =>
  pod.isPlain ? `${value} or {}` : `podTemplate(${value})`
export const podValue = (pod: Pod): Field => (pod.isPlain ? pod.field : pod.spec)

/** Picks out what `kube` reads, since it refuses a pod with fields of the kind's own. Empty if no pod needs that. */
export function podTemplateHelper(pods: Pod[]): string[] {
  const specs = pods.filter(({ isPlain }) => !isPlain).map(({ spec }) => spec)
  const keys = [...podKeys, ...schedulingKeys].filter((key) => specs.every((spec) => spec.child(key).exists))
  const picked = block(
    'spec = {',
    keys.map((key) => `${key} = spec.${key},`),
    '},',
  )
  return when(
    specs.length > 0,
    "-- Guess: the kind's own fields in the pod spec do not matter to scheduling.",
    ...block('local function podTemplate(spec)', ['spec = spec or {}', ...block('return {', picked, '}')]),
  )
}

/** A whole object inside another one, as in a policy, runs no pods of the outer one's. */
const isEmbedded = ({ seen, key }: Field): boolean =>
  seen.some((value) => isObject(value) && value.apiVersion && value.kind && value.spec) &&
  !/template$/i.test(key)

interface Workload {
  pods: Pod[]
  /** The fields of the spec that `kube` does not read as part of a pod, parents first. */
  others: Field[]
}

export const workloadIn: (spec: Field) => Workload = oncePer((spec: Field) => {
  const [pods, others]: [Pod[], Field[]] = [[], []]
  spec.descendants((field) => {
    const isInPod = pods.some((pod) => pod.spec === field.parent && podKeys.includes(field.key))
    if (isInPod || isEmbedded(field)) return false
    const pod = pods.some((each) => each.spec === field) ? undefined : podAt(field)
    if (pod) pods.push(pod)
    if (!pod?.isPlain) others.push(field)
    return !pod?.isPlain
  })
  return { pods, others }
})

const countNames = ['replicas', 'replicaCount', 'instances', 'numberOfInstances', 'numReplicas', 'nodeCount']
/** These mean replicas only beside a pod template, or when the status counts the same thing. */
export const vagueCountNames = ['parallelism', 'size', 'count', 'nodes']

export function countIn(holder: Field, moreNames: readonly string[] = []): Field | undefined {
  // The replicas of a topic or a volume are copies of data.
  if (holder.hasFreeKeys || isInteger(holder.child('partitions'))) return undefined
  return [...countNames, ...moreNames].map((name) => holder.child(name)).find(isInteger)
}

/** The count when the field is left out. */
export const fallbackOf = ({ schema }: Field): number =>
  typeof schema?.default === 'number' ? schema.default : 1

/** The counts on the way to a pod template that belong to it alone. Together they multiply. */
export function countsOf(pod: Pod, pods: Pod[]): Field[] {
  const others = pods.filter((other) => other !== pod).map(({ field }) => field)
  const isOwn = (holder: Field): boolean =>
    others.every((other) =>
      holder === pod.field.parent ? other.parent !== holder : !lineage(other).includes(holder),
    )
  return lineage(pod.field)
    .filter((holder) => (holder.steps.length > 1 || holder === pod.field.parent) && isOwn(holder))
    .flatMap((holder) => countIn(holder, vagueCountNames) ?? [])
}

/** A container's resources beside a count, in a kind that builds its own pods. */
export function resourcesBeside(count: Field): Field | undefined {
  const field = count.parent?.child('resources')
  if (!field || !['requests', 'limits'].some((key) => field.child(key).shownType === 'map')) return undefined
  const isStandard = (resources: Json): boolean =>
    unknownKeys({ spec: { containers: [{ resources }] } }) === 0
  return [outlineOf(field), ...field.seen].every(isStandard) ? field : undefined
}
