import { dequal } from 'dequal/lite'
import { targetOf } from '../../karmada/target.ts'
import { isSameJson, type JsonObject, textAt } from '../../kube/json.ts'
import { annotationsOf, labelsOf, listAt, namespaceOf } from '../../kube/objects.ts'
import { isOutOfReach, namedBy, refersTo, unknownKind } from '../../policy/dependencies.ts'
import { MANAGED, WORK_NAME } from '../../policy/manifest.ts'
import { schedule } from '../../policy/scheduler/schedule.ts'
import { shared } from './caller.ts'
import { aggregate, detect, execute, itemsOf, reflect } from './controllers.ts'
import { changeCluster, type Plane, type TemplateTask } from './plane.ts'
import { type Binding, failureOf, type Work } from './state.ts'
import { writeWorks } from './works.ts'

/** Each gives whether it succeeded. */
const tasks: Record<Exclude<TemplateTask, 'detect'>, (plane: Plane, binding: Binding) => boolean> = {
  schedule(plane, binding) {
    const { placement, candidates } = binding
    const target = targetOf(plane.template)
    const answer = schedule({
      target,
      workload: binding,
      placement,
      clusters: candidates,
      release: plane.release,
    })
    // Only when no cluster passes the filters does the scheduler take the old ones away.
    const clusters = answer.unschedulable?.startsWith('failed to') ? binding.clusters : answer.assigned
    plane.binding = { ...binding, schedule: answer }
    if (isSameJson(clusters, binding.clusters)) return true
    // The binding controller does not wait for the scheduler: the new template first goes out with the old counts.
    runIfDue(plane, 'writeWorks')
    executeDue(plane)
    plane.binding = { ...binding, clusters, schedule: answer }
    plane.due.template.add('writeWorks').add('distribute')
    return true
  },

  writeWorks,

  aggregate(plane, binding) {
    const works = [...plane.clusters].flatMap(([name, { work }]): [string, Work][] =>
      work ? [[name, work]] : [],
    )
    plane.binding = { ...binding, items: itemsOf(works) }
    const { call, template } = aggregate(plane, plane.template, plane.binding.items)
    plane.template = template
    plane.calls = { ...plane.calls, AggregateStatus: call }
    return !failureOf(call)
  },

  distribute(plane, binding) {
    const { template, others } = plane
    if (!plane.routing.propagateDeps || !namespaceOf(template)) return true
    const call = plane.caller.call('InterpretDependency', { desired: template })
    const references = listAt(call.results, 'dependencies')
    const denial = unknownKind(references, others && [template, ...others])
    plane.calls = { ...plane.calls, InterpretDependency: { ...call, denial } }
    if (!call.results || call.source === 'default') return !call.error
    const objects = (others ?? namedBy(references, template)).filter(
      (object) => !isOutOfReach(namespaceOf(object), template) && references.some((r) => refersTo(r, object)),
    )
    plane.dependencies = { references, objects, clusters: binding.clusters.map(({ name }) => name) }
    return !denial
  },
}

function writeBinding(plane: Plane): boolean {
  const { binding: old, template, routing, due } = plane
  const { call, workload } = detect(plane, template)
  const { InterpretReplica: _replica, InterpretComponent: _component, ...calls } = plane.calls
  plane.calls = { ...calls, [call.operation]: call }
  if (!workload) return false
  const { placement, candidates } = routing
  const spec = {
    ...workload,
    placement,
    candidates,
    resourceVersion: textAt(template, 'metadata', 'resourceVersion'),
  }
  const { clusters = [], items = [], schedule: _, ...oldSpec } = old ?? {}
  if (dequal(spec, oldSpec)) return true
  plane.binding = { ...spec, clusters, items }
  due.template.add('schedule')
  if (old) due.template.add('writeWorks').add('distribute')
  if (old && old.resourceVersion !== spec.resourceVersion) due.template.add('aggregate')
  return true
}

function runIfDue(plane: Plane, task: TemplateTask): void {
  if (!plane.due.template.delete(task)) return
  plane.retries.template.delete(task)
  const succeeded =
    task === 'detect' ? writeBinding(plane) : !plane.binding || tasks[task](plane, plane.binding)
  if (!succeeded) plane.retries.template.add(task)
}

/** The due clusters that still have a Work. */
function* take(
  plane: Plane,
  queue: 'execute' | 'reflect',
): Generator<[string, Work, JsonObject | undefined]> {
  for (const name of plane.due[queue]) {
    plane.due[queue].delete(name)
    plane.retries[queue].delete(name)
    const { work, object } = plane.clusters.get(name) ?? {}
    if (work) yield [name, work, object]
  }
}

const refusal = (message: string): ReturnType<typeof execute> => ({
  write: { denial: { message, path: [] } },
})

function executeDue(plane: Plane): void {
  const send = shared((manifest: JsonObject, live?: JsonObject) =>
    live && labelsOf(live)[MANAGED] !== 'true'
      ? refusal(`the object exists without the label ${MANAGED}, so Karmada will not manage it`)
      : execute(plane, manifest, live),
  )
  for (const [name, work, live] of take(plane, 'execute')) {
    const { refuses, calls } = plane.clusters.get(name) ?? {}
    const { call, write } = refuses
      ? refusal('the member cluster refused the object')
      : send(work.manifest, live)
    const cause = call?.error?.message ?? write?.denial?.message
    const appliedMessage = cause === undefined ? undefined : `Failed to apply all manifests (0/1): ${cause}`
    const applied = cause === undefined
    const object = write?.object ?? live
    const revision = !live && !refuses && calls?.ReviseReplica
    changeCluster(plane, name, {
      work: { ...work, applied, appliedMessage },
      object,
      calls: {
        ...(call && { Retain: call }),
        ...(revision && { ReviseReplica: { ...revision, memberDenial: write?.denial } }),
      },
    })
    if (!applied) plane.retries.execute.add(name)
    if (object !== live) plane.due.reflect.add(name)
    if (applied !== work.applied || appliedMessage !== work.appliedMessage)
      plane.due.template.add('aggregate')
  }
}

function reflectDue(plane: Plane): void {
  const read = shared((live: JsonObject, _: undefined) => reflect(plane, live))
  for (const [name, work, live] of take(plane, 'reflect')) {
    // Karmada finds an object's Work by this annotation, so one that has lost it is never heard of again.
    if (!live || !annotationsOf(live)[WORK_NAME]) continue
    const { calls, reflected } = read(live, undefined)
    changeCluster(plane, name, { calls, work: reflected ? { ...work, reflected } : work })
    if (!reflected) plane.retries.reflect.add(name)
    else if (!isSameJson(reflected, work.reflected)) plane.due.template.add('aggregate')
  }
}

/**
 * Runs the controllers until nothing is due, trying again what failed before. They race in Karmada; this is
 * their usual order, in which AggregateStatus also sees Works that are not applied or have not reported yet.
 */
export function settle(plane: Plane): void {
  const { due, retries } = plane
  for (const task of retries.template) due.template.add(task)
  for (const name of retries.execute) due.execute.add(name)
  for (const name of retries.reflect) due.reflect.add(name)

  for (const task of ['detect', 'aggregate', 'schedule', 'writeWorks', 'distribute', 'aggregate'] as const) {
    runIfDue(plane, task)
  }
  executeDue(plane)
  runIfDue(plane, 'aggregate')
  reflectDue(plane)
  runIfDue(plane, 'aggregate')
}
