import { formatPath, getIn, isSameJson, type JsonObject } from '../../kube/json.ts'
import { fieldChanges } from '../../policy/changes.ts'
import { pruned } from '../../policy/manifest.ts'
import { strategyOf } from '../../policy/model.ts'
import type { Delivery, Outcome } from '../../policy/outcome.ts'
import type { Applied } from '../../policy/overrides/apply.ts'
import type { Flaw } from './finding.ts'

const canWriteCounts = ['plaintext', 'fieldOverrider']

const at = ({ override }: Applied): Pick<Flaw, 'origin' | 'path'> => ({
  origin: override.policy.origin,
  path: override.path,
})

function* countFlaws(
  { chain, claim }: Outcome,
  cluster: string,
  { replicas, object }: Delivery,
  edits: Applied[],
): Generator<Flaw> {
  const countOf = (desired?: JsonObject): unknown =>
    chain.call('InterpretReplica', { desired }).results?.replica
  const runs = replicas && countOf(object)
  if (typeof runs !== 'number' || runs === replicas) return
  const step = edits.findLast(({ before }) => countOf(before) !== runs)
  if (!step) return
  // Under Duplicated this is a usual way to size each cluster by hand.
  const severity = strategyOf(claim.policy?.spec.placement ?? {}) === 'duplicated' ? 'info' : 'warning'
  const message = `${cluster} is assigned ${replicas} replicas, and this makes it run ${runs}. The scheduler never learns of that.`
  yield { id: 'override-beats-count', severity, ...at(step), message }
}

/** Asks Retain about a member that has the object as it was before the overrides. */
function* retainFlaws({ chain }: Outcome, object: JsonObject, edits: Applied[]): Generator<Flaw> {
  if (!edits[0] || chain.sourceOf('Retain') === 'default') return
  const [desired, observed] = [pruned(object), pruned(edits[0].before)]
  const retained = chain.call('Retain', { desired, observed }).results?.retained
  for (const { path, before, after } of retained ? fieldChanges(observed, desired) : []) {
    const kept = getIn(retained, path)
    if (isSameJson(kept, after) || !isSameJson(kept, before)) continue
    const step = edits.findLast((each) => !isSameJson(getIn(each.before, path), getIn(each.after, path)))
    const message = `Retain keeps the member’s \`${formatPath(path)}\`, so this never reaches a cluster that already has the object.`
    if (step) yield { id: 'override-retained', ...at(step), message }
  }
}

/** What goes wrong when the overrides are applied for one cluster. */
export function* overrideFlaws(outcome: Outcome, cluster: string, delivery: Delivery): Generator<Flaw> {
  const { applied, failure, object } = delivery
  const edits = applied.filter(({ before, after }) => before !== after)
  for (const step of applied)
    for (const message of step.losses) yield { id: 'override-loss', ...at(step), message }
  const culprit = failure && (applied.find((step) => step.failure) ?? edits.at(-1))
  if (culprit)
    yield {
      id: 'override-fails',
      severity: 'error',
      ...at(culprit),
      message: `${cluster} gets no Work: ${failure}`,
    }
  if (!object || edits.length === 0) return
  if (edits.some(({ override }) => canWriteCounts.includes(String(override.path.at(-2)))))
    yield* countFlaws(outcome, cluster, delivery, edits)
  yield* retainFlaws(outcome, object, edits)
}
