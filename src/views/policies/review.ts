import type { JsonObject } from '../../kube/json.ts'
import { isInReach, selectorMismatch } from '../../policy/claim.ts'
import { Renderer, type RenderOptions } from '../../policy/deliver.ts'
import { Gaps } from '../../policy/gaps.ts'
import { sizeRefusal } from '../../policy/limits.ts'
import type { Policy, ResourceSelector } from '../../policy/model.ts'
import type { Outcome } from '../../policy/outcome.ts'
import { type Override, overridesIn } from '../../policy/overrides/apply.ts'
import type { Resources } from '../../policy/resources.ts'
import { isError } from '../../text/diagnostic.ts'
import { type Account, unfinished } from '../../text/verdict.ts'
import { type Flaw, Flaws, type PolicyFinding } from './finding.ts'
import { overrideFlaws } from './override-flaws.ts'
import { ignoredFields, placementFlaws, unknownClusters } from './placement-flaws.ts'

/** What these find missing may be in a file that could not be read. */
const restOnAbsence = ['selects-nothing', 'policy-stalled', 'unknown-cluster', 'override-idle']

/** Judges the policies by what they do to each template that it is shown. */
export class PolicyReview {
  readonly #resources: Resources
  readonly #flaws = new Flaws()
  /** The selectors that have taken no template yet. */
  readonly #unused = new Set<{ policy: Policy; selector: ResourceSelector; index: number }>()
  /** Whether each overrider that has run ever had an effect. */
  readonly #hadEffect = new Map<Override, boolean>()
  #isWhole = true

  constructor(resources: Resources) {
    this.#resources = resources
    for (const policy of [...resources.propagation, ...resources.overrides]) {
      for (const [index, selector] of (policy.spec.resourceSelectors ?? []).entries())
        this.#unused.add({ policy, selector, index })
    }
  }

  add(outcome: Outcome): void {
    const { key, template, deliveries, notChecked } = outcome
    if (notChecked.some(({ id }) => id !== 'tie') || this.#resources.clusters.length === 0)
      this.#isWhole = false
    for (const flaw of placementFlaws(outcome, this.#resources)) this.#flaws.add(flaw, key)
    // A script or an override can add the label that another override selects.
    const versions = new Set<JsonObject | undefined>([template])
    const judged = new Set<unknown>()
    for (const [cluster, delivery] of deliveries) {
      const last = delivery.applied.at(-1)
      for (const { override, before, after, failure, losses } of delivery.applied) {
        const hasEffect = before !== after || Boolean(failure) || losses.length > 0
        this.#hadEffect.set(override, hasEffect || (this.#hadEffect.get(override) ?? false))
        versions.add(before)
      }
      if (!last || judged.has(last)) continue
      judged.add(last)
      for (const flaw of overrideFlaws(outcome, cluster, delivery)) this.#flaws.add(flaw, key)
    }
    for (const unused of this.#unused) {
      const { policy, selector } = unused
      if (selector.kind !== template.kind || !isInReach(policy, template)) continue
      if ([...versions].some((each) => each && !selectorMismatch(selector, each))) this.#unused.delete(unused)
    }
  }

  *#unusedSelectors(): Generator<Flaw> {
    const { templates } = this.#resources
    for (const { policy, selector, index } of templates.length > 0 ? this.#unused : []) {
      const kindred = templates.filter(
        ({ object }) => String(object.kind).toLowerCase() === selector.kind.toLowerCase(),
      )
      const near = kindred.find(({ object }) => isInReach(policy, object)) ?? kindred[0]
      const why = near
        ? `It misses ${near.key}: ${selectorMismatch(selector, near.object)}.`
        : `There is no ${selector.kind} among them.`
      const message = `This selects none of the given templates. ${why}`
      yield {
        id: 'selects-nothing',
        origin: policy.origin,
        path: ['spec', 'resourceSelectors', index],
        message,
      }
    }
  }

  *#idleOverrides(): Generator<Flaw> {
    const unusedOf = (policy: Policy): number =>
      [...this.#unused].filter((each) => each.policy === policy).length
    for (const policy of this.#isWhole && this.#resources.templates.length > 0
      ? this.#resources.overrides
      : []) {
      if (unusedOf(policy) === policy.spec.resourceSelectors?.length) continue
      for (const override of overridesIn(policy)) {
        const [{ origin }, { path }, hadEffect] = [policy, override, this.#hadEffect.get(override)]
        if (hadEffect === false)
          yield { id: 'override-idle', origin, path, message: 'This changes nothing in any manifest.' }
        if (hadEffect !== undefined) continue
        const message =
          'This rule never runs: no template that the policy selects gets as far as a cluster that it targets.'
        yield { id: 'override-idle', origin, path: path.slice(0, -2), message }
      }
    }
  }

  findings(): PolicyFinding[] {
    const { refused, propagation, overrides, clusters, hasClusters } = this.#resources
    const names = clusters.map(({ name }) => name)
    const flaws: Flaw[] = [
      ...refused.flatMap(({ key, origin, faults }) =>
        faults.map(
          ({ path, summary }): Flaw => ({
            id: 'policy-refused',
            severity: 'error',
            origin,
            path,
            message: `Karmada refuses ${key}: ${summary}`,
          }),
        ),
      ),
      ...propagation.flatMap((policy) => [...ignoredFields(policy)]),
      ...(hasClusters
        ? [...propagation, ...overrides].flatMap((policy) => [...unknownClusters(policy, names)])
        : []),
      ...this.#unusedSelectors(),
      ...this.#idleOverrides(),
    ]
    for (const flaw of flaws) this.#flaws.add(flaw)
    const findings = this.#flaws.findings()
    return this.#resources.diagnostics.some(isError)
      ? findings.filter(({ id }) => !restOnAbsence.includes(id))
      : findings
  }
}

/** The findings on a set of policies. Those on the files themselves are in `resources.diagnostics`. */
export async function reviewPolicies(
  resources: Resources,
  options: RenderOptions,
): Promise<Account<PolicyFinding>> {
  const tooLarge = sizeRefusal(resources)
  if (tooLarge) return { findings: [], notChecked: [unfinished(tooLarge)] }
  const [review, gaps] = [new PolicyReview(resources), new Gaps()]
  for await (const outcome of new Renderer(resources, options).outcomes()) {
    review.add(outcome)
    gaps.add(outcome)
  }
  return { findings: review.findings(), notChecked: gaps.list(resources, options.release) }
}
