import { type Answer, type Chain, type Layers, loadChain } from '../karmada/chain/chain.ts'
import type { Target } from '../karmada/model.ts'
import type { Operation } from '../karmada/operations.ts'
import { createKarmadaVm } from '../karmada/run.ts'
import { targetOf } from '../karmada/target.ts'
import type { Args, KarmadaVm } from '../karmada/types.ts'
import { textAt } from '../kube/json.ts'
import { listAt, nameOf, namespaceOf } from '../kube/objects.ts'
import { append } from '../text/collections.ts'
import { listed } from '../text/words.ts'
import { revisionOf } from './changes.ts'
import { claimOf } from './claim.ts'
import { isOutOfReach, refersTo } from './dependencies.ts'
import { claimed } from './manifest.ts'
import { overridingFor, withReadableMetadata } from './member.ts'
import { CannotKnow, type PropagationPolicy } from './model.ts'
import type { Delivery, Outcome } from './outcome.ts'
import type { Resources, Template } from './resources.ts'
import { isUnanswered, revise, workloadIn } from './revise.ts'
import { schedule } from './scheduler/schedule.ts'
import { withEssentialDefaults } from './server-defaults.ts'

/** `customizations` take the place of those among the resources. */
export interface RenderOptions extends Partial<Layers> {
  /** For each call of a script. Absent: Karmada's second. */
  maxSteps?: number
  onProgress?(done: number, total: number): void
}

/** Takes the templates through Karmada's detector, scheduler and binding controller. */
export class Renderer {
  readonly #resources: Resources
  readonly #options: RenderOptions
  readonly #chains = new Map<string, Chain>()
  readonly #vm: KarmadaVm

  constructor(resources: Resources, options: RenderOptions = {}) {
    this.#resources = resources
    this.#options = options
    this.#vm = createKarmadaVm(options.release)
  }

  /** One at a time, so that a caller need not keep them all. */
  async *outcomes(): AsyncGenerator<Outcome> {
    const { templates } = this.#resources
    const byKind = new Map<unknown, Outcome[]>()
    const outcomes: Outcome[] = []
    for (const template of templates) {
      const outcome = await this.#bind(template)
      outcomes.push(outcome)
      append(byKind, outcome.template.kind, outcome)
      this.#options.onProgress?.(outcomes.length / 2, templates.length)
    }
    for (const outcome of outcomes) this.#sendDependencies(outcome, byKind)
    for (const [index, outcome] of outcomes.entries()) {
      yield { ...outcome, deliveries: this.#deliver(outcome) }
      this.#options.onProgress?.((templates.length + index + 1) / 2, templates.length)
    }
  }

  async #chainFor(target: Target): Promise<Chain> {
    const { release, bundled, maxSteps, customizations = this.#resources.customizations } = this.#options
    const type = JSON.stringify(target)
    const chain = this.#chains.get(type) ?? (await loadChain({ customizations, bundled, release }, target))
    this.#chains.set(type, chain)
    return {
      ...chain,
      call: (operation, args, options) => chain.call(operation, args, { maxSteps, ...options }),
    }
  }

  /** A call that Rulepad cannot make is noted as not checked, and has neither results nor an error. */
  #call(outcome: Outcome, operation: Operation, args: Args): Answer {
    const answer = outcome.chain.call(operation, args, { vm: this.#vm })
    if (!answer.error || !isUnanswered(answer.error)) return answer
    const message = answer.error.message.replace('Not checked: ', '')
    outcome.notChecked.push({ id: 'script-not-run', message })
    return { ...answer, error: undefined }
  }

  #unlessUnknown<T>(outcome: Outcome, what: string, work: () => T): T | undefined {
    try {
      return work()
    } catch (error) {
      if (!(error instanceof CannotKnow)) throw error
      outcome.notChecked.push({ id: 'needs-clusters', message: `${what}: ${error.message}.` })
      return undefined
    }
  }

  async #bind({ key, object, crd }: Template): Promise<Outcome> {
    const { release } = this.#options
    const { clusters } = this.#resources
    const stored = withReadableMetadata(withEssentialDefaults(object, crd))
    const claim = claimOf(stored, this.#resources)
    const template = claim.policy ? claimed(stored) : stored
    const target = targetOf(template)
    const chain = await this.#chainFor(target)
    const outcome: Outcome = {
      key,
      template,
      chain,
      claim,
      requiredBy: new Map(),
      deliveries: new Map(),
      notChecked: [],
    }
    if (!claim.policy) return outcome

    const counted = this.#call(outcome, 'InterpretReplica', { desired: template })
    outcome.stopped = counted.error
      ? `InterpretReplica fails, so there is no binding: ${counted.error.message.split('\n')[0]}`
      : this.#whyUnscheduled(claim.policy)
    if (outcome.stopped || !counted.results) return outcome
    const workload = workloadIn(counted)
    const { placement } = claim.policy.spec
    const uid = textAt(template, 'metadata', 'uid')
    outcome.workload = workload
    outcome.schedule = this.#unlessUnknown(outcome, `Where ${claim.policy.key} sends it`, () =>
      schedule({ target, workload, placement, clusters, uid, release }),
    )
    for (const tie of outcome.schedule?.ties ?? []) {
      const decider = uid
        ? 'this release decides at random'
        : 'the template’s uid, which it lacks here, decides'
      const message = `${listed(tie, 5)} tie for a replica, and ${decider}. The first by name is shown with it.`
      outcome.notChecked.push({ id: 'tie', message })
    }
    return outcome
  }

  #whyUnscheduled({ spec: { schedulerName, schedulePriority } }: PropagationPolicy): string | undefined {
    if (schedulerName !== 'default-scheduler')
      return `Its \`schedulerName\` is \`${schedulerName}\`, so Karmada’s own scheduler leaves it alone.`
    const wanted = schedulePriority?.priorityClassName
    const isThere = ({ object }: Template): boolean =>
      object.kind === 'PriorityClass' && nameOf(object) === wanted
    if (wanted === undefined || wanted.startsWith('system-') || this.#resources.templates.some(isThere))
      return undefined
    return `The PriorityClass \`${wanted}\` is not among the objects. Without it there is no binding.`
  }

  #sendDependencies(outcome: Outcome, byKind: Map<unknown, Outcome[]>): void {
    const { key, template, claim, schedule } = outcome
    if (!claim.policy?.spec.propagateDeps || !namespaceOf(template) || !schedule?.assigned.length) return
    const { results, error } = this.#call(outcome, 'InterpretDependency', { desired: template })
    if (error) {
      const message = `InterpretDependency fails, so nothing follows it: ${error.message.split('\n')[0]}`
      outcome.notChecked.push({ id: 'dependencies-fail', message })
    }
    for (const reference of listAt(results, 'dependencies')) {
      for (const other of byKind.get(reference.kind) ?? []) {
        if (!refersTo(reference, other.template) || isOutOfReach(namespaceOf(other.template), template))
          continue
        for (const { name } of schedule.assigned) append(other.requiredBy, name, key)
      }
    }
  }

  #deliver(outcome: Outcome): Map<string, Delivery> {
    const { template, chain, claim, workload, schedule, requiredBy } = outcome
    const { release } = this.#options
    const assigned = schedule?.assigned ?? []
    const binding = workload &&
      claim.policy && { ...workload, placement: claim.policy.spec.placement, clusters: assigned }
    const reviseTo = (replicas: number): Answer =>
      this.#call(outcome, 'ReviseReplica', { desired: template, replicas })
    const revisions = binding
      ? revise(template, binding, reviseTo, { uid: textAt(template, 'metadata', 'uid'), release })
      : []
    const shares = new Map(
      assigned.map(({ name, replicas }, index) => [name, { replicas, ...revisions[index] }]),
    )

    const override = overridingFor(this.#resources.overrides, release)
    const deliveries = new Map<string, Delivery>()
    for (const cluster of this.#resources.clusters) {
      if (!shares.has(cluster.name) && !requiredBy.has(cluster.name)) continue
      const { replicas, call, object = template } = shares.get(cluster.name) ?? {}
      const revision = revisionOf(chain, call, template, replicas ?? 0)
      const overridden =
        call && !revision
          ? { failure: call.error?.message }
          : this.#unlessUnknown(outcome, 'What the overrides do to it', () => override(object, cluster))
      deliveries.set(cluster.name, { template, replicas, revision, applied: [], ...overridden })
    }
    return deliveries
  }
}
