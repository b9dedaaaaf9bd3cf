// Finds a template whose status is still wrong after all members are well and current again.
// Nothing will set it right: a rollout never finishes, or an old failure is shown for ever.
//
//   if failed then obj.status.error = "a member failed" end    -- and nothing clears it
import { formatPath, getIn, type Path } from '../../kube/json.ts'
import { generationOf } from '../../kube/objects.ts'
import { isGenerationKey, isTimeKey } from '../../resource/vocabulary.ts'
import { aggregate, leavesOf, newTemplate, statusAfter } from '../evidence/aggregation.ts'
import { distinctMember } from '../evidence/distinct-member.ts'
import { claimsCurrent, type History, historiesOf } from '../evidence/histories.ts'
import type { ReviewedScript } from '../reviewed-script.ts'
import type { Law, Violation } from '../rule.ts'
import { differences, show } from '../search/difference.ts'

export const neverCatchesUp: Law = {
  id: 'never-catches-up',
  title: 'The template never catches up',
  lesson:
    'AggregateStatus is given the status that it wrote last time. What it does not set anew stays as it was.',
  operations: ['AggregateStatus'],
  echoes: ['status-not-reflected'],
  *check(script) {
    const histories = historiesOf(script)
    yield* neverCurrent(script, histories)
    for (const history of histories) yield* leftovers(script, history)
    yield* partlyReset(script)
  },
}

function* neverCurrent(script: ReviewedScript, histories: History[]): Generator<Violation> {
  const { source, exploration } = script
  const publishes =
    source.flow.inputs.desired.at(['status', 'observedGeneration'])?.stored.length ||
    [...histories.map(({ after }) => after), ...exploration.distinct].some((trial) => {
      const published = statusAfter(trial)?.observedGeneration
      return (
        typeof published === 'number' &&
        published !== getIn(trial.args.desired, ['status', 'observedGeneration'])
      )
    })
  const { after } = histories.find((history) => !claimsCurrent(history.after)) ?? {}
  const published = after && statusAfter(after)?.observedGeneration
  // Some controllers keep a hash there.
  if (!publishes || !after || typeof published === 'string') return
  yield {
    range: script.blame(after, ['status', 'observedGeneration']),
    message: `In ${after.name}, \`status.observedGeneration\` is ${show(published)}, although the template is at generation ${generationOf(after.args.desired ?? {})}.`,
    advice:
      "Each member counts its own generations. Only `resourceTemplateGeneration` can be compared with the template's.",
    cause: 'observed generation',
    shownBy: after,
  }
}

/** A time, or a field such as `lastError`, is there to remember. */
const isMemory = (path: Path): boolean =>
  path.some(
    (step) =>
      isTimeKey(String(step)) ||
      isGenerationKey(String(step)) ||
      /^(last|previous)|history/i.test(String(step)),
  )

function* leftovers(script: ReviewedScript, { during, after, fresh }: History): Generator<Violation> {
  const [stale] = [...differences(statusAfter(fresh), statusAfter(after))].filter(
    ({ path }) => !isMemory(path),
  )
  if (!stale) return
  const path = ['status', ...stale.path]
  yield {
    range: script.blame(during, path),
    message: `In ${after.name}, \`${formatPath(path)}\` is ${show(stale.after)}, where a new fleet of the same members has ${show(stale.before)}.`,
    cause: `left over ${stale.path[0]}`,
    shownBy: after,
  }
}

/** Many scripts leave the whole status alone once no cluster is left. One that resets some counts means them all. */
function* partlyReset(script: ReviewedScript): Generator<Violation> {
  const member = distinctMember(script.subject)
  const full = aggregate(script, 'two clusters', [member, member])
  const status = statusAfter(full) ?? {}
  const counts = leavesOf(status).filter(
    ({ path, value }) => typeof value === 'number' && value > 1 && !isMemory(path),
  )
  const trial = aggregate(script, 'a template that has left all its clusters', undefined, {
    ...newTemplate(script),
    status,
  })
  const left = statusAfter(trial)
  const spec = leavesOf(trial.args.desired?.spec).map(({ value }) => value)
  const kept = counts.filter(({ path, value }) => getIn(left, path) === value && !spec.includes(value))
  const [stale] = kept
  if (!stale || !counts.some(({ path }) => getIn(left, path) === 0)) return
  const path = ['status', ...stale.path]
  yield {
    range: script.source.rangeFor(script.record(trial).exit),
    message: `For ${trial.name}, other counts go back to 0, but \`${formatPath(path)}\` stays at ${show(stale.value)}.`,
    shownBy: trial,
  }
}
