import { isSameJson, type JsonObject } from '../../kube/json.ts'
import { listAt, mapAt, namespaceOf, without } from '../../kube/objects.ts'
import { unknownKind } from '../../policy/dependencies.ts'
import { manifestFor, pruned } from '../../policy/manifest.ts'
import type { Workload } from '../../policy/model.ts'
import { failureSign } from '../cause.ts'
import { COMPONENT_GATE, detect, reviseAll } from '../control-plane/controllers.ts'
import { differences } from '../difference.ts'
import { replayExecution } from './execution.ts'
import { replayOverrides } from './policies.ts'
import { content, type Replay, WAITS_FOR_AN_EVENT } from './replay.ts'

/** Under another feature gate that the objects do not show, Karmada adds the two requirements left out here. */
const comparable = ({ replicas, replicaRequirements, components }: Workload): JsonObject => ({
  replicas,
  replicaRequirements: without(replicaRequirements ?? {}, ['namespace', 'priorityClassName']),
  components,
})

/** Whether the binding could be written. No object shows the components gate, so the setting that fits is taken. */
function replayBinding(replay: Replay, template: JsonObject): boolean {
  const { binding } = replay.stored
  const off = detect({ ...replay.controllers, gates: [] }, template)
  const on = detect({ ...replay.controllers, gates: [COMPONENT_GATE] }, template)
  const fits = ({ workload }: typeof off): boolean =>
    binding ? workload !== undefined && isSameJson(comparable(workload), comparable(binding)) : !workload
  const { call, workload } = [off, on].find(fits) ?? (binding?.components ? on : off)
  replay.keep(call)
  replay.signs.push(...failureSign(call))
  if (call.operation === 'InterpretComponent' && !binding) {
    replay.notes.add(`GetComponents runs only with the ${COMPONENT_GATE} gate on.`)
  }
  if (workload && binding) {
    const found = differences(comparable(binding), comparable(workload))
    replay.stale(call, undefined, 'the binding', found, WAITS_FOR_AN_EVENT)
  }
  return workload !== undefined
}

function replayDependencies(replay: Replay, template: JsonObject): void {
  if (mapAt(replay.evidence.binding, 'spec').propagateDeps !== true) return
  if (!namespaceOf(template)) {
    replay.notes.add('Karmada follows no dependencies of a cluster-scoped template.')
    return
  }
  const answer = replay.controllers.caller.call('InterpretDependency', { desired: template })
  const call = { ...answer, denial: unknownKind(listAt(answer.results, 'dependencies'), undefined) }
  replay.keep(call)
  replay.signs.push(...failureSign(call))
}

/** Gives each cluster's manifest as it would be written now. */
function replayWorks(
  replay: Replay,
  template: JsonObject,
  isBindingCurrent: boolean,
): Map<string, JsonObject> {
  const { binding, works } = replay.stored
  const manifests = new Map<string, JsonObject>()
  if (!binding) return manifests
  const revisions = reviseAll(replay.controllers, template, binding)
  for (const [index, { name, replicas }] of binding.clusters.entries()) {
    const { call, object } = revisions[index] ?? {}
    replay.keep(call, name)
    replay.signs.push(...failureSign(call, name))
    if (!object || (call && !call.results)) continue
    manifests.set(name, manifestFor(object, { cluster: name, withGeneration: true }))
    replayOverrides(replay, object, name, replicas)
    if (!call || !isBindingCurrent) continue

    const written = differences(template, object)
    const zeroed = binding.components && written.find(({ after }) => after === 0)
    const runs = binding.components ? replicas : (replay.replicasOf(object) ?? replicas)
    if (zeroed || runs !== replicas) {
      const says = zeroed
        ? `with components every cluster is assigned 0, so it sets \`${zeroed.path.join('.')}\` to 0.`
        : `${name} is assigned ${replicas}, and its manifest has ${runs}.`
      const effect =
        call.source === 'default'
          ? 'There is no ReviseReplica, so each cluster runs the whole count.'
          : undefined
      const range = replay.placeOf('ReviseReplica', (zeroed || written[0])?.path ?? [])
      replay.signs.push({ kind: 'wrong-count', call, cluster: name, says, effect, range })
    }
    const { manifest, isOverridden } = works.get(name) ?? {}
    if (isOverridden)
      replay.notes.add('Override policies changed the Works, so these were not compared with the template.')
    else if (manifest) {
      const found = differences(content(manifest), content(pruned(object)))
      replay.stale(call, name, `the Work of ${name}`, found, WAITS_FOR_AN_EVENT)
    }
  }
  return manifests
}

/** From the template to the members' objects. */
export function replayDownward(replay: Replay): void {
  const { template, members } = replay.evidence
  const manifests = template && replayWorks(replay, template, replayBinding(replay, template))
  for (const cluster of new Set([...replay.stored.works.keys(), ...members.keys()])) {
    replayExecution(replay, cluster, replay.stored.works.get(cluster)?.manifest ?? manifests?.get(cluster))
  }
  if (template) replayDependencies(replay, template)
}
