import type { Read } from '../../karmada/types.ts'
import { nearest } from '../../text/nearest.ts'
import type { Sighting } from '../check.ts'
import { mayBeAbsent } from '../generate/variations.ts'
import { comesFrom } from '../source/origins.ts'
import { failsOnNil, nilSuspect } from './culprit.ts'
import { failureOf } from './failure.ts'
import { describePlace, inObject, valueIn } from './inputs.ts'
import type { Lab } from './lab.ts'

type Place = Omit<Read, 'line'>

/** What an input that fails on a nil lacks. */
export type Lack = 'status' | 'items' | 'field'

/** The place in the input that the failing expression stands for, or else the last that was asked for in vain. */
function absentPlace({ source, given: { args, run } }: Lab): Place | undefined {
  const asked: Place[] = [{ input: 'status', path: [] }, ...(run.reads ?? [])]
  const absent = asked.filter(({ input, path }) => valueIn(args, input, path) === undefined)
  const suspect = run.error && nilSuspect(source, run.error, args)
  if (suspect) return absent.find(({ input, path }) => comesFrom(source, suspect.node, input, path))
  return run.error?.stage === 'rejected'
    ? absent.findLast(({ path }) => typeof path.at(-1) === 'string')
    : undefined
}

function lackOf(place: Place | undefined): Lack {
  if (place?.input === 'status') return place.path.length <= 2 ? 'items' : 'field'
  return place && inObject(place).join() === 'status' ? 'status' : 'field'
}

/** Whether the input is one that a cluster could produce, and not a half-written sample or a misspelt name. */
function isPlausible({ kind, given }: Lab, place: Place | undefined): boolean {
  if (given.origin === 'sample') return true
  const { key, keys = [] } = given.run.error?.nilPath ?? {}
  if (!place || (given.origin === 'call' && key && nearest(key, keys))) return false
  return lackOf(place) !== 'field' || mayBeAbsent(kind, place.input, place.path)
}

/** The failure of a starting input, if its cause is a nil of this sort. */
export function* failureFrom(lab: Lab, lack: Lack): Generator<Sighting> {
  const { given, operation, notebook } = lab
  const { error } = given.run
  // On the user's own call, a nil that is returned counts as a bad return.
  const isNil = error && (failsOnNil(error) || (error.rejection === 'nil' && given.origin !== 'call'))
  if (!isNil || notebook.isAlone) return
  const place = absentPlace(lab)
  if (lackOf(place) !== lack || !isPlausible(lab, place)) return
  const { holder, field } = place?.path.length
    ? describePlace(operation, given.args, place)
    : { holder: '', field: '' }
  const name =
    field && !lab.isGuess
      ? `${given.origin === 'sample' && lack !== 'items' ? given.name : holder} without ${field}`
      : given.name
  // The field that the user's own input lacks is as exact a cause as any that a probe could drop.
  const exact = given.origin === 'call' && lack === 'field' && { givesWay: false }
  for (const sighting of failureOf(lab, { ...given, name }))
    yield { ...sighting, ...exact, certain: !lab.isGuess }
}
