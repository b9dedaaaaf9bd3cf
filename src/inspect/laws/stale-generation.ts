// Finds a status of an older spec that counts as healthy, and a template that is called current too early.
// Either way, whoever waits for a rollout is told that it has finished.
//
//   obj.status.observedGeneration = item.status.observedGeneration
import { getIn, type Json } from '../../kube/json.ts'
import { generationOf } from '../../kube/objects.ts'
import { stepsOf } from '../../resource/steps.ts'
import { statusAfter } from '../evidence/aggregation.ts'
import { claimsCurrent, historiesOf, isBehind } from '../evidence/histories.ts'
import type { ReviewedScript } from '../reviewed-script.ts'
import type { Law, Violation } from '../rule.ts'
import type { Trial } from '../search/input.ts'
import { changed, type InputPlace, placesBelow, rootOf } from '../search/places.ts'
import { guard } from '../source/edits.ts'

const GENERATION = ['metadata', 'generation']
const OBSERVED = ['status', 'observedGeneration']
const HEAD_START = 100
const ADVICE = "Publish the template's own generation once all clusters have caught up."

export const staleGeneration: Law = {
  id: 'stale-generation',
  title: 'Status may describe an older spec',
  lesson: 'A rollout looks finished before it is.',
  operations: ['InterpretHealth', 'AggregateStatus'],
  *check(script) {
    if (script.operation === 'InterpretHealth') return yield* staleHealth(script)
    for (const start of script.starts) yield* foreignCounter(script, start)
    yield* earlyClaim(script)
  },
}

/** Some controllers keep a hash there, which cannot be compared with a generation. */
const isCount = (value: Json | undefined): boolean => typeof value !== 'object' && /^\d+$/.test(String(value))

/** The `observedGeneration` of the status, or else of anything below it that the script looks at. */
function markerIn({ source }: ReviewedScript, { args }: Trial): InputPlace | undefined {
  const markers = [...placesBelow(rootOf(args, 'observed'), ({ path }) => path[0] === 'status')].filter(
    ({ path, value }) => path.at(-1) === 'observedGeneration' && isCount(value),
  )
  const isLookedAt = ({ path }: InputPlace): boolean =>
    path.length === 2 ||
    path[1] === 'conditions' ||
    !!source.flow.inputs.observed.at(stepsOf(path.slice(0, -1)))
  return markers.filter(isLookedAt).sort((a, b) => a.path.length - b.path.length)[0]
}

function* staleHealth(script: ReviewedScript): Generator<Violation> {
  const { source } = script
  // Only a well object shows what is usual: a change of the search may have made it healthy for another reason.
  const healthy = script.passing.filter(({ run }) => run.results?.healthy === true)
  for (const given of healthy) {
    const [generation, marker] = [getIn(given.args.observed, GENERATION), markerIn(script, given)]
    if (typeof generation !== 'number' || !marker || Number(marker.value) > generation) continue
    if (given.parent && !given.run.reads?.some(({ path }) => path[0] === 'status' && path.length > 1))
      continue
    const trial = script.trial(
      'an object whose spec has just changed',
      changed(given.args, 'observed', GENERATION, generation + 1),
    )
    if (trial.run.results?.healthy !== true) continue

    const object = source.parameterName(0)
    const seen = `(${object}.status or {}).observedGeneration`
    const behind = `${seen} ~= nil and ${seen} ~= ${object}.metadata.generation`
    const field =
      marker.path.length === 2 ? '`status.observedGeneration`' : "its condition's `observedGeneration`"
    return yield {
      range: source.rangeFor(source.returnOn(trial.run.returnLine)),
      message: `The object stays healthy when its \`metadata.generation\` rises to ${generation + 1} and ${field} is still the old one.`,
      shownBy: trial,
      fixes: () =>
        typeof marker.value === 'number'
          ? [guard(source, 'Answer false until the status has caught up', behind, 'false')]
          : [],
      isBroken: (run, { args }) =>
        run(args).results?.healthy === true &&
        getIn(args.observed, marker.path) !== getIn(args.observed, GENERATION),
    }
  }
}

function* foreignCounter(script: ReviewedScript, start: Trial): Generator<Violation> {
  let { args } = start
  for (const { path, value } of placesBelow(rootOf(args, 'status'))) {
    const isCounter = path.at(-1) === 'generation' || path.at(-1) === 'observedGeneration'
    if (isCounter && typeof value === 'number') args = changed(args, 'status', path, value + HEAD_START)
  }
  if (args === start.args) return
  const trial = script.trial('clusters whose generations are ahead of the template', args)
  const [published, generation] = [statusAfter(trial)?.observedGeneration, getIn(args.desired, GENERATION)]
  if (typeof published !== 'number' || typeof generation !== 'number' || published <= generation) return
  if (published === statusAfter(start)?.observedGeneration) return
  yield {
    range: script.blame(trial, OBSERVED),
    message: `A cluster's own generation ${published} becomes the \`observedGeneration\` of a template at generation ${generation}.`,
    advice: ADVICE,
    cause: 'observed generation',
    shownBy: trial,
  }
}

function* earlyClaim(script: ReviewedScript): Generator<Violation> {
  const early = historiesOf(script).find(
    (history) =>
      isBehind(history) &&
      claimsCurrent(history.during) &&
      !claimsCurrent({ ...history.during, run: history.before?.run ?? history.during.run }),
  )
  if (!early) return
  const { during } = early
  yield {
    range: script.blame(during, OBSERVED),
    message: `In ${during.name}, the template already claims to have observed its generation ${generationOf(during.args.desired ?? {})}.`,
    advice: ADVICE,
    cause: 'observed generation',
    shownBy: during,
  }
}
