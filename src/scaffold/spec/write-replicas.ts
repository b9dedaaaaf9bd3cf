import { listedAsCode } from '../../text/words.ts'
import {
  child,
  childrenOf,
  descendants,
  describePath,
  eachItem,
  type Field,
  isKey,
  loopsIn,
  startsWith,
  typeOf,
} from '../fields.ts'
import {
  block,
  index,
  itemName,
  loopOver,
  quote,
  read,
  script,
  splitAtLoop,
  table,
  type Written,
  when,
} from '../lua-text.ts'
import { countsOf, fallbackOf, type Pod, type Workload } from './workload.ts'

const podPaths = (pods: Pod[]): string =>
  listedAsCode(
    pods.map(({ field }) => describePath(field.path)),
    6,
  )

/** The path of the value that `templateOf` takes. */
export const podPath = (pod: Pod): Field['path'] => (pod.isPlain ? pod.field : pod.spec).path

export const templateOf = (pod: Pod, value: string): string =>
  pod.isPlain ? `${value} or {}` : `podTemplate(${value})`

const onlyPod = ({ pods: [pod, ...others] }: Workload): Pod | undefined =>
  pod && others.length === 0 && loopsIn(pod.field.path) === 0 ? pod : undefined

function whyNoReplicas({ pods, partCounts }: Workload): string {
  if (partCounts.length > 0) {
    return `Only parts of it have a count (${listedAsCode(
      partCounts.map(({ path }) => describePath(path)),
      6,
    )}), so there is no one number to divide.`
  }
  if (pods.length > 0) return 'It has a pod template but no replica count, so each cluster gets it whole.'
  return 'No replica count was found, so each cluster gets the whole object.'
}

function requirementsOf(workload: Workload): { lines: string[]; source?: string } {
  const pod = onlyPod(workload)
  const { resources, pods } = workload
  if (resources && !pod?.isPlain) {
    const lines = [
      '-- Guess: each replica is one container with these resources.',
      `local container = { resources = ${read('obj', resources.path.filter(isKey))} }`,
      'return replicas, kube.accuratePodRequirements({ spec = { containers = { container } } })',
    ]
    return { lines, source: describePath(resources.path) }
  }
  if (!pod) {
    const comment = '-- Guess: no requirements, since no single pod template stands for a replica.'
    return { lines: [...when(pods.length > 0, comment), 'return replicas, nil'] }
  }
  const template = templateOf(pod, read('obj', podPath(pod).filter(isKey)))
  return {
    lines: [`return replicas, kube.accuratePodRequirements(${template})`],
    source: describePath(pod.field.path),
  }
}

export function writeGetReplicas(workload: Workload): Written {
  if (!workload.replicas) return { note: whyNoReplicas(workload) }
  const { keys, fallback, evidence } = workload.replicas
  const { lines, source } = requirementsOf(workload)
  const body = [
    ...when(evidence === 'guess', '-- Guess: this is the count that may be divided between clusters.'),
    `local replicas = ${read('obj', keys)} or ${fallback}`,
    ...lines,
  ]
  const count = `Reads \`${keys.join('.')}\`${evidence === 'scale' ? ', which the scale subresource names' : ''}`
  return {
    script: script(block('function GetReplicas(obj)', body)),
    note: source ? `${count}, and the requirements in \`${source}\`.` : `${count}.`,
  }
}

export function writeReviseReplica({ replicas }: Workload): Written {
  if (!replicas) return { note: 'There is no replica count to revise.' }
  const places = replicas.keys.map((_, i) => replicas.keys.slice(0, i + 1).reduce(index, 'obj'))
  const parents = places.slice(1, -1).map((place) => `${place} = ${place} or {}`)
  return {
    script: script(
      block('function ReviseReplica(obj, count)', [...parents, `${places.at(-1)} = count`, 'return obj']),
    ),
    note: `Writes \`${replicas.keys.join('.')}\`.`,
  }
}

/** Karmada allows 32 characters; this leaves room for a number. */
function labelOf(keys: string[]): string {
  const labels = keys.map((key) =>
    key.replace(/(group|replica)?(pod)?(template|spec)*s?$/i, '').toLowerCase(),
  )
  return labels.findLast(Boolean)?.slice(0, 28) ?? 'pod'
}

function nameKeyOf(spec: Field, path: Field['path']): string | undefined {
  const entry = descendants(spec, (field) => startsWith(path, field.path)).find(
    (field) => field.path.length === path.length && startsWith(path, field.path),
  )
  const candidates = entry
    ? [child(entry, 'name'), ...childrenOf(entry).filter(({ name }) => name === 'groupName')]
    : []
  return candidates.find((field) => typeOf(field) === 'string')?.name
}

function writeComponent(pod: Pod, pods: Pod[], spec: Field, label: string): string[] {
  const { keys, loop } = splitAtLoop(podPath(pod))
  const entry = itemName(keys.at(-1) ?? '')
  const valueAt = (path: Field['path']): string =>
    loop && loopsIn(path) > 0
      ? read(entry, splitAtLoop(path).rest.filter(isKey))
      : read('obj', path.filter(isKey))
  const factors = countsOf(pod, pods, spec).map((count) => `${valueAt(count.path)} or ${fallbackOf(count)}`)
  const replicas =
    factors.length > 1 ? factors.map((factor) => `(${factor})`).join(' * ') : (factors[0] ?? '1')
  const value = valueAt(podPath(pod))
  const add = (name: string): string[] => [
    ...when(factors.length === 0, '-- Guess: one replica, since no count was found for this template.'),
    `add(${name}, ${replicas}, ${pod.isPlain ? value : `${value} and podTemplate(${value})`})`,
  ]
  if (!loop) return add(quote(label))
  if (loop !== eachItem) return loopOver(`key, ${entry}`, loop, read('obj', keys), add('string.lower(key)'))
  const nameKey = nameKeyOf(spec, [...keys, loop])
  const numbered = `${quote(`${label}-`)} .. i`
  const name = nameKey ? `${index(entry, nameKey)} or ${numbered}` : numbered
  return loopOver(`i, ${entry}`, loop, read('obj', keys), add(name))
}

export function writeGetComponents(workload: Workload, spec: Field): Written {
  const pods = workload.pods.filter(({ field }) => loopsIn(field.path) <= 1)
  if (pods.length === 0) return { note: 'No pod templates were found to make components of.' }
  if (onlyPod(workload)) return { note: 'It has one pod template; components are for kinds with several.' }
  if (workload.replicas) {
    return {
      note: 'With components, ReviseReplica would scale every member to 0. Choose no count to get components instead.',
    }
  }
  const labels = pods.map(({ field }) => labelOf(field.path.filter(isKey)))
  const unique = labels.map((label, i) => (labels.indexOf(label) === i ? label : `${label}${i + 1}`))
  const hasMap = pods.some(({ field }) => field.path.some((step) => !isKey(step) && step !== eachItem))
  const component = [
    'name = name',
    'replicas = replicas',
    'replicaRequirements = kube.accuratePodRequirements(template)',
  ]
  const body = [
    'local components = {}',
    ...block(
      'local function add(name, replicas, template)',
      block('if template ~= nil then', table('table.insert(components, ', component, ')')),
    ),
    '',
    ...pods.flatMap((pod, i) => writeComponent(pod, pods, spec, unique[i] ?? '')),
    ...when(hasMap, ...block('table.sort(components, function(a, b)', ['return a.name < b.name'], 'end)')),
    'return components',
  ]
  return {
    script: script(block('function GetComponents(obj)', body)),
    note: `Makes components of ${podPaths(pods)}. Karmada uses them only with the MultiplePodTemplatesScheduling gate.`,
  }
}
