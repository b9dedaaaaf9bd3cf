import { has } from '../../karmada/releases.ts'
import { isSameJson, type JsonObject } from '../../kube/json.ts'
import { type History, revisionOf } from '../../policy/changes.ts'
import { manifestFor } from '../../policy/manifest.ts'
import { overridingFor } from '../../policy/member.ts'
import { shared } from './caller.ts'
import { reviseAll } from './controllers.ts'
import { changeCluster, type Plane } from './plane.ts'
import type { Binding } from './state.ts'

/** The binding controller's turn. A cluster whose manifest cannot be made keeps its old Work. */
export function writeWorks(plane: Plane, binding: Binding): boolean {
  const { clusters, due, template, isAnonymous, release, caller } = plane
  const assigned = new Set(binding.clusters.map(({ name }) => name))
  for (const [name, { work, refuses }] of clusters) {
    if (assigned.has(name)) continue
    if (work) due.template.add('aggregate')
    clusters.set(name, { calls: {}, refuses })
  }
  const withGeneration = has(release, 'tracksGenerations')
  const manifestOf = shared((object: JsonObject, cluster?: string) =>
    manifestFor(object, { cluster, withGeneration }),
  )
  const isUnchanged = shared(isSameJson)
  const override = overridingFor(plane.routing.overrides, release)
  const revisions = reviseAll(plane, template, binding)
  const written = binding.clusters.map(({ name, replicas }, index) => {
    const { call, object } = revisions[index] ?? {}
    const member = binding.candidates.find((each) => each.name === name) ?? { name }
    const history: History | undefined = object && {
      template,
      revision: revisionOf(caller.chain, call, template, replicas),
      ...override(object, member),
    }
    const { calls: { ReviseReplica: _, ...calls } = {}, ...cluster } = clusters.get(name) ?? {}
    clusters.set(name, { ...cluster, history, calls: { ...calls, ...(call && { ReviseReplica: call }) } })
    if (!history?.object) return false
    const work = clusters.get(name)?.work
    const manifest = manifestOf(history.object, isAnonymous ? undefined : name)
    if (isUnchanged(work?.manifest, manifest)) return true
    changeCluster(plane, name, { work: { applied: false, ...work, manifest } })
    due.execute.add(name)
    if (!work) due.template.add('aggregate')
    return true
  })
  return written.every(Boolean)
}
