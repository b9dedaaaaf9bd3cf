// What stays the member's when the template is applied again, and when.
import { getIn, isSameJson } from '../../kube/json.ts'
import { groupBy } from '../../text/collections.ts'
import { listed } from '../../text/words.ts'
import { changesIn, type Trial } from '../search/input.ts'
import { neighbours } from '../search/input-space.ts'
import { changed } from '../search/places.ts'
import { type Effect, effectsOf } from './effects.ts'
import type { Row, Script, Table } from './row.ts'

const MAX_EXCEPTIONS = 3

const keeps = ({ path, value }: Effect, { run }: Trial): boolean =>
  isSameJson(getIn(run.results?.retained, path), value)

/** The single changes to the example after which the template's value is applied after all. */
function exceptionsTo(script: Script, effect: Effect): string[] {
  const others = [...neighbours(script.subject, 'Retain', effect.after)].filter(
    ({ args, change }) =>
      change?.path &&
      isSameJson(getIn(args.observed, effect.path), effect.value) &&
      !isSameJson(getIn(args.desired, effect.path), effect.value),
  )
  const undone = others
    .map((input) => script.run(input))
    .filter((trial) => trial.run.results && !keeps(effect, trial))
  return groupBy(undone, ({ change }) => `${change?.input} ${change?.path}`).map(
    ([{ change }]) => `${change?.input === 'desired' ? 'a template' : 'a member'} ${change?.words}`,
  )
}

/** Whether the template's value is applied to a member that has none. */
function yieldsIfAbsent(script: Script, { path, after }: Effect): boolean {
  const { args, run } = script.run({ ...after, args: changed(after.args, 'observed', path, undefined) })
  const own = getIn(args.desired, path)
  return own !== undefined && isSameJson(getIn(run.results?.retained, path), own)
}

function rowOf(script: Script, effect: Effect): Row {
  const exceptions = exceptionsTo(script, effect)
  const course = changesIn(effect.before).map(
    ({ input, words }) => `${input === 'desired' ? 'a template' : 'a member'} ${words}`,
  )
  const limits = [
    yieldsIfAbsent(script, effect) && 'if the member has it',
    course.length > 0
      ? `for ${listed(course)}`
      : exceptions.length > 0 && `but not for ${listed(exceptions, MAX_EXCEPTIONS)}`,
  ]
  const detail = limits.filter(Boolean).join(', ') || undefined
  return { subject: effect.field, does: "stays the member's", detail, shownBy: effect.after }
}

export function describeRetention(script: Script): Table {
  const kept = effectsOf(script, 'observed').filter((effect) => keeps(effect, effect.after))
  const rows = groupBy(kept, ({ field }) => field).map(([effect]) => rowOf(script, effect))
  const shownBy = script.distinct.find(({ run }) => run.results)
  // A script may keep what no generated object has, or put it elsewhere.
  const changesNothing = script.trials.every(
    ({ args, run }) => !run.results || isSameJson(run.results.retained, args.desired),
  )
  if (rows.length > 0 || !shownBy) return { rows, notChecked: [] }
  if (changesNothing)
    return { rows: [{ subject: 'every field', does: "becomes the template's", shownBy }], notChecked: [] }
  return {
    rows,
    notChecked: [
      {
        id: 'not-classified',
        message: "The script changes the object, but no field was seen to stay the member's.",
      },
    ],
  }
}
