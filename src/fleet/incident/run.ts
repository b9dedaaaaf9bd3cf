import type { Layers } from '../../karmada/chain/chain.ts'
import { operationNames } from '../../karmada/operations.ts'
import { defines } from '../../policy/dependencies.ts'
import type { Unchecked } from '../../text/diagnostic.ts'
import { unfinished } from '../../text/verdict.ts'
import { listed } from '../../text/words.ts'
import { notAppliedSign } from '../cause.ts'
import { OutOfSteps } from '../control-plane/caller.ts'
import { loadControllers } from '../control-plane/load.ts'
import { evenRouting } from '../control-plane/routing.ts'
import type { Cluster, Moment } from '../control-plane/state.ts'
import { replayDownward } from './downward.ts'
import { replayOverrides, replayPolicies } from './policies.ts'
import type { Evidence, IncidentReading } from './read.ts'
import { Replay } from './replay.ts'
import { type StoredState, storedStateOf } from './stored-state.ts'
import { recover, replayUpward } from './upward.ts'

function missingParts({ evidence, stored }: Replay): Unchecked[] {
  const { template, binding, members } = evidence
  const clusters = [
    ...new Set([...(stored.binding?.clusters.map(({ name }) => name) ?? []), ...stored.works.keys()]),
  ]
  const noWork = clusters.filter((name) => !evidence.works.has(name))
  const noObject = clusters.filter((name) => !members.has(name))
  const gaps = {
    'no-template': !template && 'The template was not given, so its count and its status were not compared.',
    'no-binding':
      !binding && 'The binding was not given, so the shares and the template’s status were not compared.',
    'no-work':
      noWork.length > 0 &&
      `No Work was given for ${listed(noWork, 3)}, so what was sent there was not compared.`,
    'no-member':
      (noObject.length > 0 || members.size === 0) &&
      `No object was given from ${listed(noObject, 3) || 'a member'}, so Retain, ReflectStatus and InterpretHealth did not run there.`,
  }
  return Object.entries(gaps).flatMap(([id, message]) => (message ? [{ id, message }] : []))
}

export function momentOf(
  { evidence, calls, clusterCalls }: Replay,
  { template, binding, works }: StoredState,
): Moment {
  const names = [...new Set([...works.keys(), ...evidence.members.keys(), ...clusterCalls.keys()])].sort()
  const clusterOf = (name: string): [string, Cluster] => {
    const work = works.get(name)
    const calls = clusterCalls.get(name) ?? {}
    return [
      name,
      { work: work && { ...work, manifest: work.manifest ?? {} }, object: evidence.members.get(name), calls },
    ]
  }
  const dependencies = { references: [], objects: [], clusters: [] }
  return {
    template,
    routing: evenRouting([]),
    binding,
    clusters: new Map(names.map(clusterOf)),
    dependencies,
    calls,
  }
}

export interface Run {
  replay: Replay
  /** What is stored once Karmada has retried. Absent: it was not asked for. */
  recovery?: Pick<StoredState, 'template' | 'works'>
  notChecked: Unchecked[]
}

export interface RunOptions extends Layers {
  totalSteps: number
  recovers: boolean
}

/** Replays one template with one set of scripts. */
export async function replayWith(
  evidence: Evidence,
  reading: IncidentReading,
  options: RunOptions,
): Promise<Run> {
  const { customizations, bundled, release, totalSteps } = options
  const stored = storedStateOf(evidence)
  const crd = reading.crds
    .filter((each) => defines(each, stored.template))
    .map((each) => JSON.stringify(each))
    .join('\n---\n')
  const loaded = await loadControllers(
    { bundled, release, customizations, crd, gates: [] },
    stored.template,
    { totalSteps },
  )
  const replay = new Replay(loaded.controllers, evidence, stored, reading.resources)
  const notChecked = missingParts(replay)
  if (loaded.crdError) notChecked.push({ id: 'crd-unused', message: loaded.crdError })
  const { chain } = loaded.controllers.caller
  const hasRules = operationNames.some(
    (operation) => !['default', 'none'].includes(chain.sourceOf(operation)),
  )
  if (customizations.length === 0) {
    const message = `No customization for ${stored.template.kind} was given, so ${hasRules ? 'Karmada’s own rules were taken to apply' : 'no script was run'}.`
    notChecked.push({ id: 'no-customization', message })
  }
  let recovery: Run['recovery']
  try {
    replayPolicies(replay)
    if (hasRules) for (const direction of [replayDownward, replayUpward]) direction(replay)
    else replayWithoutScripts(replay)
    if (options.recovers) recovery = recover(replay)
  } catch (error) {
    if (!(error instanceof OutOfSteps)) throw error
    notChecked.push(unfinished(`The replay stopped early. ${error.message}`))
  }
  for (const [id, message] of replay.notChecked) notChecked.push({ id, message })
  return { replay, recovery, notChecked: [...notChecked, ...loaded.notChecked()] }
}

function replayWithoutScripts(replay: Replay): void {
  const { template, binding, works } = replay.stored
  for (const { name, replicas } of binding?.clusters ?? []) replayOverrides(replay, template, name, replicas)
  for (const [name, work] of works)
    if (!work.applied) replay.signs.push(notAppliedSign(name, work.appliedMessage))
}
