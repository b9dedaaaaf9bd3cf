import type { Field } from '../../resource/field.ts'
import { EACH, formatSteps } from '../../resource/steps.ts'
import { countRole } from '../../resource/vocabulary.ts'
import { prefer } from '../../text/collections.ts'
import { type Choices, type Decision, decide, type Written } from '../decisions.ts'
import { allNamed, idOf, isInteger, keysTo, lineage, loopsTo, named } from '../fields.ts'
import type { Kind } from '../kind.ts'
import { inObject } from '../lua/loops.ts'
import { block, index, script } from '../lua/text.ts'
import {
  countIn,
  fallbackOf,
  type Pod,
  podTemplateHelper,
  podValue,
  resourcesBeside,
  templateOf,
  vagueCountNames,
  workloadIn,
} from './workload.ts'

const NONE = 'none'
const MAX_OFFERED = 12

/** The fields that could be the count of the whole object, the likeliest first. */
function countsOnOffer({ root, spec, status, scale }: Kind): Field[] {
  if (!spec.shownType) return []
  const { pods, others } = workloadIn(spec)
  const path = scale?.specReplicasPath?.split('.').slice(1) ?? []
  const scaled = path[0] === 'spec' ? [root.at(path)] : []
  // An object may leave the field at its default, which a CRD would have named.
  const isOmitted =
    !spec.schema &&
    pods.length > 0 &&
    isInteger(status.child('replicas')) &&
    !spec.child('replicas').shownType
  const holders = others.filter(
    (field) => field.shownType === 'map' && field.steps.length <= 3 && loopsTo(field) === 0,
  )
  const counts = holders.flatMap((holder) => countIn(holder, vagueCountNames) ?? [])
  const numbers = spec.children().filter((field) => isInteger(field) && countRole(field.key))
  return [
    ...new Set([...scaled, ...(isOmitted ? [spec.child('replicas')] : []), ...counts, ...numbers]),
  ].slice(0, MAX_OFFERED)
}

/** Why dividing must be the user's own decision, or undefined for a plain set of interchangeable pods. */
function doubtAbout(count: Field, { spec }: Kind): string | undefined {
  // A template that lies deeper, or that the objects leave out, only patches pods that the controller makes.
  const isOwnTemplate = ({ field, spec: podSpec }: Pod): boolean =>
    field !== podSpec &&
    field.steps.length <= 3 &&
    loopsTo(field) === 0 &&
    (field.seen.length > 0 || spec.seen.length === 0)
  // Many sets of interchangeable pods offer claim templates, and few use them.
  const holdsData = ({ key, seen }: Field): boolean =>
    key === 'volumeClaimTemplates' ? seen.length > 0 : /storage|persisten|volumeClaim|pvc/i.test(key)
  if (spec.children().some(holdsData))
    return `dividing ${named(count)} would give each cluster data of its own`
  const isPlain = idOf(count) === 'spec.replicas' && workloadIn(spec).pods.some(isOwnTemplate)
  return isPlain ? undefined : `only if ${named(count)} counts interchangeable pods`
}

/** The count that is divided between clusters, if one is. */
export function divisionOf(kind: Kind, choices: Choices): { count?: Field; decision?: Decision } {
  const offered = countsOnOffer(kind)
  const [first] = offered
  if (!first) return {}
  const isLikely =
    first.parent !== kind.spec ||
    first === countIn(kind.spec, vagueCountNames) ||
    !!kind.scale ||
    !first.shownType
  const doubt = doubtAbout(first, kind)
  const labels = Object.fromEntries(
    offered.map((field) => [idOf(field), `Yes, by ${formatSteps(field.steps)}`]),
  )
  const decision = decide(choices, {
    id: 'divide',
    topic: 'Replicas',
    subject: 'Divide among clusters?',
    labels: { [NONE]: 'No, each gets the whole object', ...labels },
    guess: doubt ? NONE : idOf(first),
    why: isLikely ? doubt : undefined,
    isKey: isLikely,
  })
  return { count: offered.find((field) => idOf(field) === decision.chosen), decision }
}

/** How many different resources the objects ask for in a pod, so that one with a GPU stands out. */
const demandOf = ({ spec }: Pod): number =>
  new Set(['requests', 'limits'].flatMap((key) => spec.at(['containers', EACH, 'resources', key]).keys)).size

function requirementsOf(
  count: Field,
  { spec }: Kind,
  choices: Choices,
): Omit<Written, 'script'> & { lines: string[]; pod?: Pod } {
  const all = workloadIn(spec).pods.filter(({ field }) => loopsTo(field) === 0)
  const pods = prefer(all, ({ field }) => count.parent && lineage(field).includes(count.parent))
  const most = Math.max(...pods.map(demandOf))
  const likeliest = prefer(
    pods,
    (pod) => demandOf(pod) === most,
    ({ field }) => field.presence === 'always',
    ({ field }) => field.seen.length > 0,
  ).at(-1)
  const resources = resourcesBeside(count)
  if (resources && !(likeliest?.isPlain && (most > 0 || resources.seen.length === 0))) {
    const lines = [
      '-- Guess: each replica is one container with these resources.',
      `local container = { resources = ${inObject(resources)} }`,
      'return replicas, kube.accuratePodRequirements({ spec = { containers = { container } } })',
    ]
    return { lines, note: `, and the requirements in ${named(resources)}` }
  }
  if (!likeliest) return { lines: ['return replicas, nil'], note: '. No pod template gives its requirements' }

  const decision = decide(choices, {
    id: 'requirements',
    topic: 'Replicas',
    subject: 'A replica needs',
    labels: Object.fromEntries(pods.map(({ field }) => [idOf(field), `what ${idOf(field)} asks for`])),
    guess: idOf(likeliest.field),
  })
  const pod = pods.find(({ field }) => idOf(field) === decision.chosen) ?? likeliest
  return {
    lines: [`return replicas, kube.accuratePodRequirements(${templateOf(pod, inObject(podValue(pod)))})`],
    note: `, and the requirements in ${named(pod.field)}`,
    pod,
    decisions: pods.length > 1 ? [decision] : [],
    remark:
      pods.length > 1
        ? `A replica may be several pods, of ${allNamed(pods.map(({ field }) => field))}. Karmada fits a replica on one node, so it is told of one pod of ${named(pod.field)}, and may overrate a cluster's room.`
        : undefined,
  }
}

export function writeGetReplicas(kind: Kind, choices: Choices): Written {
  const { count, decision } = divisionOf(kind, choices)
  const decisions = decision ? [decision] : []
  if (!count) {
    const cause = decision?.isKey ? 'No count is divided' : 'No replica count was found'
    return { note: `${cause}, so each cluster gets the whole object.`, decisions }
  }
  const requirements = requirementsOf(count, kind, choices)
  return {
    script: script(
      podTemplateHelper(requirements.pod ? [requirements.pod] : []),
      block('function GetReplicas(obj)', [
        `local replicas = ${inObject(count)} or ${fallbackOf(count)}`,
        ...requirements.lines,
      ]),
    ),
    note: `Reads ${named(count)}${requirements.note}.`,
    decisions: [...decisions, ...(requirements.decisions ?? [])],
    remark: requirements.remark,
  }
}

export function writeReviseReplica(kind: Kind, choices: Choices): Written {
  const { count } = divisionOf(kind, choices)
  if (!count) return { note: 'No count is divided.' }
  const places = lineage(count)
    .slice(2)
    .map((field) => keysTo(field).reduce(index, 'obj'))
  const parents = places.slice(0, -1).map((place) => `${place} = ${place} or {}`)
  return {
    script: script(
      block('function ReviseReplica(obj, count)', [...parents, `${places.at(-1)} = count`, 'return obj']),
    ),
    note: `Writes ${named(count)}.`,
  }
}
