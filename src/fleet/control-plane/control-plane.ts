import { dequal } from 'dequal/lite'
import type { Draft } from '../../karmada/model.ts'
import { operationNames } from '../../karmada/operations.ts'
import { isSameJson, type Json, type JsonObject } from '../../kube/json.ts'
import { annotationsOf, labelsOf, patched, withMetadata, withStatus } from '../../kube/objects.ts'
import { describeObject, isAwaited } from '../../policy/dependencies.ts'
import { claimed, MANAGED, pruned, WORK_NAME, WORK_PREFIX } from '../../policy/manifest.ts'
import type { Write } from './api-server.ts'
import { shared } from './caller.ts'
import type { Controllers } from './controllers.ts'
import { changeCluster, type Plane, Queues } from './plane.ts'
import type { Routing } from './routing.ts'
import { settle } from './settle.ts'
import type { Moment } from './state.ts'

/** Above this many clusters, those that hold equal objects share their calls. */
const MAX_NAMED_CLUSTERS = 10

/** Something that happens from outside. */
export type Change =
  /** Each member stores the first of its statuses that its API server accepts. */
  | { kind: 'report'; clusters: string[]; statuses: (live: JsonObject) => (Json | undefined)[] }
  | { kind: 'editMember'; clusters: string[]; patch: JsonObject }
  | { kind: 'refuse'; clusters: string[] }
  | { kind: 'editTemplate'; patch: JsonObject }
  | { kind: 'routing'; routing: Routing }
  | { kind: 'customizations'; customizations: Draft[] }
  | { kind: 'others'; objects: JsonObject[] }

export type Start = Pick<Plane, 'template' | 'routing' | 'others'>

function canTellClustersApart({ caller: { chain } }: Controllers): boolean {
  const scripts = operationNames.flatMap((operation) =>
    chain.linkOf(operation).servers.map(({ scripts }) => scripts[operation] ?? ''),
  )
  return scripts.some((script) => script.includes('work.karmada.io') || script.includes(WORK_PREFIX))
}

/** One template on a Karmada control plane, and its members, from one settled state to the next. */
export class ControlPlane {
  readonly moments: Moment[] = []
  readonly #plane: Plane

  /** Gives the reason instead if the API server refuses the template. */
  static create(controllers: Controllers, start: Start): ControlPlane | { error: string } {
    const { server } = controllers
    const created = server.create(start.template)
    const { object, denial } = created.denial
      ? created
      : server.update(created.object, claimed(created.object))
    if (denial) return { error: `The API server refuses the template: ${denial.message}` }
    return new ControlPlane(controllers, { ...start, template: object })
  }

  private constructor(controllers: Controllers, start: Start) {
    this.#plane = {
      ...controllers,
      ...start,
      clusters: new Map(),
      dependencies: { references: [], objects: [], clusters: [] },
      calls: {},
      due: new Queues(),
      retries: new Queues(),
      isAnonymous: start.routing.candidates.length > MAX_NAMED_CLUSTERS && !canTellClustersApart(controllers),
    }
    this.#plane.due.template.add('detect')
  }

  /** Without a change, the controllers do what is due: at first, the template's creation. May throw OutOfSteps or CannotKnow. */
  advance(change?: Change | { kind: 'impossible'; reason: string }): Moment {
    const plane = this.#plane
    plane.caller.step = this.moments.length
    const refused = change?.kind === 'impossible' ? change.reason : change && this.#apply(change)
    settle(plane)
    const { template, routing, binding, dependencies, calls } = plane
    const clusters = new Map(plane.clusters)
    const moment = { template, routing, binding, clusters, dependencies, calls, refused }
    this.moments.push(moment)
    return moment
  }

  #apply(change: Change): string | undefined {
    const plane = this.#plane
    const { server, due } = plane
    switch (change.kind) {
      case 'report':
        return this.#writeMembers(change.clusters, (live) => {
          let write: Write = { object: live }
          for (const status of change.statuses(live)) {
            write = server.report(live, status)
            if (write.object) break
          }
          return write
        })
      case 'editMember':
        return this.#writeMembers(change.clusters, (live) => server.update(live, edited(live, change.patch)))
      case 'refuse':
        for (const name of change.clusters) {
          changeCluster(plane, name, { refuses: true, object: undefined })
          due.execute.add(name)
        }
        return undefined
      case 'editTemplate': {
        const { template } = plane
        const { object, denial } = server.update(template, claimed(edited(template, change.patch)))
        if (denial) return `The API server refuses the edit: ${denial.message}`
        const withoutStatus = (each: JsonObject): JsonObject =>
          withMetadata(withStatus(each, undefined), { resourceVersion: '' })
        if (!isSameJson(withoutStatus(template), withoutStatus(object))) due.template.add('detect')
        plane.template = object
        return undefined
      }
      case 'routing':
        if (!dequal(plane.routing, change.routing)) due.template.add('detect')
        plane.routing = change.routing
        return undefined
      case 'customizations':
        plane.caller.chain = plane.caller.chain.withCustomizations(change.customizations)
        return undefined
      case 'others': {
        const names = new Set(change.objects.map(describeObject))
        const kept = (plane.others ?? []).filter((object) => !names.has(describeObject(object)))
        plane.others = [...kept, ...change.objects]
        const { references } = plane.dependencies
        if (change.objects.some((each) => isAwaited(each, references, plane.template)))
          due.template.add('distribute')
        return undefined
      }
    }
  }

  /** Any change is reflected. Only one that is more than status or server-set metadata is undone. */
  #writeMembers(names: string[], write: (live: JsonObject) => Write): string | undefined {
    const plane = this.#plane
    const written = shared((live: JsonObject, _: undefined) => {
      const { object = live, denial } = write(live)
      const isWatched = labelsOf(live)[MANAGED] === 'true' && Boolean(annotationsOf(live)[WORK_NAME])
      return { object, denial, isEdited: isWatched && !isSameJson(pruned(live), pruned(object)) }
    })
    const present = names.filter((name) => plane.clusters.get(name)?.object)
    if (present.length === 0)
      return `${names.length === 1 ? `${names[0]} does not have` : 'No cluster has'} the object.`
    let refused: string | undefined
    for (const name of present) {
      const live = plane.clusters.get(name)?.object ?? {}
      const { object, denial, isEdited } = written(live, undefined)
      if (denial) refused ??= `The API server of ${name} refuses it: ${denial.message}`
      if (object === live) continue
      changeCluster(plane, name, { object })
      plane.due.reflect.add(name)
      if (isEdited) plane.due.execute.add(name)
    }
    return refused
  }
}

/** A patch names no version, so the stored one stays. */
const edited = (object: JsonObject, patch: JsonObject): JsonObject =>
  patched(patched(object, patch), {
    metadata: { resourceVersion: (object.metadata as JsonObject).resourceVersion ?? null },
  })
