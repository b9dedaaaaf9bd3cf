import { inputsOf } from '../../karmada/operations.ts'
import { stepsOf } from '../../resource/steps.ts'
import { groupBy, oncePer } from '../../text/collections.ts'
import type { ReviewedScript } from '../reviewed-script.ts'
import type { Trial } from '../search/input.ts'
import { type InputPlace, type Place, placesBelow, rootOf } from '../search/places.ts'

const keyOf = ({ input, path }: Place): string => input + JSON.stringify(path)

const readsOf = oncePer((trial: Trial) => new Set(trial.run.reads?.map(keyOf)))

/** Whether a run of the search looked at a place in its input. Changing any other cannot alter its course. */
export const wasRead = (trial: Trial, place: Place): boolean => readsOf(trial).has(keyOf(place))

/** Of the places that differ only in their list indexes, the first and the last: the rest take the same course. */
export const representatives = (places: Iterable<InputPlace>): InputPlace[] =>
  groupBy(places, ({ input, path }) => keyOf({ input, path: [...stepsOf(path)] })).flatMap((alike) =>
    alike.filter((_, index) => index === 0 || index === alike.length - 1),
  )

/** The values in its input that a run of the search looked at, each before its children. */
export function placesRead({ operation }: ReviewedScript, trial: Trial): InputPlace[] {
  const isRead = (place: Place): boolean => wasRead(trial, place)
  return representatives(
    inputsOf(operation).flatMap((input) =>
      [...placesBelow(rootOf(trial.args, input), isRead)].filter(isRead),
    ),
  )
}
