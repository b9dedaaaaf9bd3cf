import { readDocuments } from '../../kube/documents.ts'
import { isObject, type Json, type JsonObject } from '../../kube/json.ts'
import { generationOf, withoutAt } from '../../kube/objects.ts'
import { withoutBookkeeping, withoutServerState } from '../../policy/manifest.ts'
import { describeDiagnostic, isError } from '../../text/diagnostic.ts'
import { OutOfTime } from '../control-plane/caller.ts'
import { type Change, ControlPlane } from '../control-plane/control-plane.ts'
import { COMPONENT_GATE } from '../control-plane/controllers.ts'
import { MAX_CLUSTERS, MAX_STEPS } from '../control-plane/limits.ts'
import { clustersOf, type Moment, type Placement } from '../control-plane/state.ts'
import type { StoredFleet, StoryStep } from '../stored.ts'
import { observing } from './members.ts'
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
  /** Why the story has fewer scenes than steps. */
  stopped?: string
}

type Staged = { change: Change | { kind: 'impossible'; reason: string }; generated?: Json }

const impossible = (reason: string): Staged => ({ change: { kind: 'impossible', reason } })

function placementOf({ type, clusters }: StoredFleet, isPlaced: (name: string) => boolean): Placement {
  const placed = clusters.filter(({ name }) => isPlaced(name))
  if (type === 'Duplicated') return { type, clusters: placed.map(({ name }) => name) }
  return { type, weights: Object.fromEntries(placed.map(({ name, weight }) => [name, weight])) }
}

function readMap(yaml: string): { map: JsonObject } | { error: string } {
  const { documents, diagnostics } = readDocuments(yaml, { unwrapLists: true })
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
  fleet: StoredFleet,
  { kind, cluster, yaml }: StoryStep,
  before: Moment,
): Staged {
  const known = fleet.clusters.map(({ name }) => name)
  if (cluster !== undefined && !known.includes(cluster))
    return impossible(`The placement has no cluster ${cluster}.`)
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
      const placed = clustersOf(before.placement)
      const isPlaced = (name: string): boolean =>
        clusters.includes(name) ? kind === 'join' : placed.includes(name)
      return { change: { kind: 'placement', placement: placementOf(fleet, isPlaced) } }
    }
    case 'refuse':
      return { change: { kind, clusters } }
  }
}

/** Creates the template on a new control plane, and takes the story's steps. */
export function play(stage: Stage, fleet: StoredFleet): Played | { error: string } {
  const steps = stepsOf(fleet)
  if (fleet.clusters.length > MAX_CLUSTERS) {
    return { error: `A fleet can have ${MAX_CLUSTERS} clusters; this one has ${fleet.clusters.length}.` }
  }
  if (steps.length > MAX_STEPS)
    return { error: `A story can have ${MAX_STEPS} steps; this one has ${steps.length}.` }
  // A cluster whose first move is to join is not there at the start.
  const startsPlaced = (name: string): boolean =>
    steps.find(({ kind, cluster }) => cluster === name && (kind === 'join' || kind === 'leave'))?.kind !==
    'join'
  const plane = ControlPlane.create(
    { ...stage.loaded.controllers, gates: fleet.componentGate ? [COMPONENT_GATE] : [] },
    {
      template: stage.template,
      placement: placementOf(fleet, startsPlaced),
      propagateDeps: fleet.propagateDeps,
    },
  )
  if ('error' in plane) return plane

  const scenes: Scene[] = []
  try {
    let moment = plane.advance()
    scenes.push({ moment })
    for (const step of steps) {
      const { change, generated } = stageStep(stage, fleet, step, moment)
      moment = plane.advance(change)
      scenes.push({ step, generated, moment })
    }
    return { scenes }
  } catch (error) {
    if (!(error instanceof OutOfTime)) throw error
    return scenes.length > 0 ? { scenes, stopped: error.message } : { error: error.message }
  }
}
