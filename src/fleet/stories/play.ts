import { readDocuments } from '../../kube/documents.ts'
import { isObject, type Json, type JsonObject } from '../../kube/json.ts'
import { generationOf, withoutAt } from '../../kube/objects.ts'
import { withoutBookkeeping, withoutServerState } from '../../policy/manifest.ts'
import { CannotKnow } from '../../policy/model.ts'
import { observing } from '../../resource/members.ts'
import { describeDiagnostic, isError } from '../../text/diagnostic.ts'
import { OutOfSteps } from '../control-plane/caller.ts'
import { type Change, ControlPlane } from '../control-plane/control-plane.ts'
import { COMPONENT_GATE } from '../control-plane/controllers.ts'
import { MAX_CLUSTERS, MAX_STEPS } from '../control-plane/limits.ts'
import type { Routing } from '../control-plane/routing.ts'
import type { Moment } from '../control-plane/state.ts'
import type { StoredFleet, StoryStep } from '../stored.ts'
import { resourcesOf, routingOf } from './policies.ts'
import type { Stage } from './stage.ts'
import { stepsOf } from './stories.ts'

/** A step and the state that it led to. The first has no step: it is the template's creation. */
export interface Scene {
  step?: StoryStep
  /** The patch or the status that Rulepad made up for it. For several clusters, the first one's. */
  generated?: Json
  moment: Moment
}

export interface Played {
  scenes: Scene[]
  /** The cluster that a ready-made story befalls: the first to get the template. */
  first?: string
  /** Why the story has fewer scenes than steps. */
  stopped?: string
}

type Staged = { change: Change | { kind: 'impossible'; reason: string }; generated?: Json }

const impossible = (reason: string): Staged => ({ change: { kind: 'impossible', reason } })

const among = (routing: Routing, isPlaced: (name: string) => boolean): Routing => ({
  ...routing,
  candidates: routing.candidates.filter(({ name }) => isPlaced(name)),
})

function readMap(yaml: string): { map: JsonObject } | { error: string } {
  const { documents, diagnostics } = readDocuments(yaml)
  const error = diagnostics.find(isError)
  if (error) return { error: `The step cannot be read: ${describeDiagnostic(error)}` }
  const [{ value = {} } = {}, second] = documents
  if (second) return { error: 'The step has several documents. Keep only one.' }
  return isObject(value)
    ? { map: value }
    : { error: 'The step must be a map, such as `spec: { replicas: 3 }`.' }
}

const isWholeObject = (map: JsonObject): boolean => 'apiVersion' in map && 'kind' in map

/** People paste a status bare, under `status:`, or inside its whole object. */
const statusIn = (map: JsonObject): Json | undefined =>
  isWholeObject(map) || (Object.keys(map).length === 1 && isObject(map.status)) ? map.status : map

/** A whole object patches with its own content, not with what another control plane wrote on it. */
const patchIn = (map: JsonObject): JsonObject =>
  isWholeObject(map)
    ? withoutAt(withoutBookkeeping(withoutServerState(map)), ['metadata'], ['name', 'namespace'])
    : map

function stageStep(
  stage: Stage,
  routing: Routing,
  { kind, cluster, yaml }: StoryStep,
  before: Moment,
): Staged {
  const known = routing.candidates.map(({ name }) => name)
  if (cluster !== undefined && !known.includes(cluster)) return impossible(`There is no cluster ${cluster}.`)
  const read = yaml === undefined ? undefined : readMap(yaml)
  if (read && 'error' in read) return impossible(read.error)
  const clusters = cluster === undefined ? known : [cluster]
  const live = clusters.map((name) => before.clusters.get(name)?.object).find(Boolean) ?? before.template

  switch (kind) {
    case 'report':
    case 'fail':
    case 'lag': {
      if (!read && !stage.hasStatus) {
        return impossible(
          'The observed sample has no status to generate one from. Edit the step to paste one.',
        )
      }
      const statuses = (object: JsonObject): (Json | undefined)[] => {
        if (!read && kind === 'fail') return stage.failingStatusesFor(object)
        const status = read ? statusIn(read.map) : stage.statusFor(object)
        return [kind === 'lag' && isObject(status) ? observing(status, generationOf(object) - 1) : status]
      }
      return {
        change: { kind: 'report', clusters, statuses },
        generated: read ? undefined : statuses(live)[0],
      }
    }
    case 'editMember':
    case 'editTemplate': {
      const generate = (): JsonObject =>
        kind === 'editMember' ? stage.memberEdit(live) : stage.scaling(before.template, known.length)
      const patch = read ? patchIn(read.map) : generate()
      return { change: { kind, clusters, patch } as Change, generated: read ? undefined : patch }
    }
    case 'leave':
    case 'join': {
      const placed = before.routing.candidates.map(({ name }) => name)
      const isPlaced = (name: string): boolean =>
        clusters.includes(name) ? kind === 'join' : placed.includes(name)
      return { change: { kind: 'routing', routing: among(routing, isPlaced) } }
    }
    case 'refuse':
      return { change: { kind, clusters } }
  }
}

/** Creates the template on a new control plane, and takes the story's steps. `routing` stands in for the fleet's policies. */
export function play(
  stage: Stage,
  fleet: StoredFleet,
  routing = routingOf(resourcesOf(fleet, stage.template, stage.loaded.controllers.release), stage.template),
): Played | { error: string } {
  if ('error' in routing) return routing
  const { length: clusters } = routing.candidates
  if (clusters > MAX_CLUSTERS)
    return { error: `A fleet can have ${MAX_CLUSTERS} clusters; this one has ${clusters}.` }
  const planned = stepsOf(fleet)
  if (planned.length > MAX_STEPS)
    return { error: `A story can have ${MAX_STEPS} steps; this one has ${planned.length}.` }
  // A cluster whose first move is to join is not there at the start.
  const startsPlaced = (name: string): boolean =>
    planned.find(({ kind, cluster }) => cluster === name && (kind === 'join' || kind === 'leave'))?.kind !==
    'join'
  const plane = ControlPlane.create(
    { ...stage.loaded.controllers, gates: fleet.componentGate ? [COMPONENT_GATE] : [] },
    { template: stage.template, routing: among(routing, startsPlaced) },
  )
  if ('error' in plane) return plane

  const scenes: Scene[] = []
  let first: string | undefined
  try {
    let moment = plane.advance()
    scenes.push({ moment })
    first = (moment.binding?.clusters[0] ?? routing.candidates[0])?.name
    for (const step of stepsOf(fleet, first)) {
      const { change, generated } = stageStep(stage, routing, step, moment)
      moment = plane.advance(change)
      scenes.push({ step, generated, moment })
    }
    return { scenes, first }
  } catch (error) {
    if (!(error instanceof OutOfSteps || error instanceof CannotKnow)) throw error
    const why =
      error instanceof CannotKnow ? `Where the template goes is not known: ${error.message}.` : error.message
    return scenes.length > 0 ? { scenes, first, stopped: why } : { error: why }
  }
}
