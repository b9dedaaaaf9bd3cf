// How a field of the template's status follows from what it would be if each member were the only one.
import { getIn, isObject, isSameJson, type Json } from '../../kube/json.ts'
import { approximateFloat, quantityFromJson } from '../../kube/quantity.ts'
import { soundsFailed, soundsUnwell, soundsWell } from '../../resource/vocabulary.ts'
import { listed } from '../../text/words.ts'

type Value = Json | undefined

/** One fleet: the field's value for each member alone, and for all together. */
export interface Observation {
  alone: Value[]
  together: Value
}

export interface Combination {
  does: string
  detail?: string
}

const isEmpty = (value: Value): boolean =>
  !value || (typeof value === 'object' && Object.keys(value).length === 0)

/** A number, or a quantity such as `500m`. */
function amountOf(value: Value): number {
  const quantity = quantityFromJson(value || 0)
  return 'error' in quantity ? Number.NaN : approximateFloat(quantity)
}

const addsUp = ({ alone, together }: Observation): boolean =>
  Math.abs(alone.reduce<number>((sum, each) => sum + amountOf(each), 0) - amountOf(together)) < 1e-6

const identityOf = (item: Json): string =>
  JSON.stringify(getIn(item, ['type']) ?? getIn(item, ['name']) ?? item)

function includes(whole: Value, part: Value): boolean {
  if (typeof whole === 'string') return typeof part === 'string' && whole.includes(part)
  if (isObject(whole)) return isObject(part) && Object.keys(part).every((key) => Object.hasOwn(whole, key))
  const identities = Array.isArray(whole) ? whole.map(identityOf) : []
  return Array.isArray(part) && part.every((item) => identities.includes(identityOf(item)))
}

/** The values that win over others wherever both are reported, if the winner is always one of the members'. */
function ranking(observations: Observation[]): { winner: string; loser: string }[] {
  if (!observations.every(({ alone, together }) => alone.includes(together))) return []
  const pairs = observations.flatMap(({ alone, together }) =>
    alone.flatMap((loser) =>
      loser !== together && loser && together ? { winner: String(together), loser: String(loser) } : [],
    ),
  )
  return pairs.filter(
    ({ winner, loser }) => !pairs.some((other) => other.winner === loser && other.loser === winner),
  )
}

function worst(observations: Observation[]): Combination | undefined {
  const wins = ranking(observations)
  const isWorseFirst =
    wins.some(({ winner, loser }) => soundsUnwell(winner) && !soundsUnwell(loser)) &&
    (wins.some(({ winner }) => soundsFailed(winner)) || !wins.some(({ winner }) => soundsWell(winner))) &&
    !wins.some(({ winner, loser }) => soundsWell(winner) && soundsFailed(loser))
  if (!isWorseFirst) return undefined
  const values = [...new Set(wins.flatMap(({ winner, loser }) => [winner, loser]))]
  const top = values.filter((value) => !wins.some(({ loser }) => loser === value))
  const isOutright = observations.every(
    ({ alone, together }) =>
      !alone.some((each) => top.includes(String(each))) || top.includes(String(together)),
  )
  return {
    does: 'worst',
    detail: isOutright
      ? `${listed(
          top.map((each) => `"${each}"`),
          3,
        )} ${top.length > 1 ? 'win' : 'wins'}`
      : undefined,
  }
}

/** `blank` is the value for a member that reports an empty status. */
export function combinationOf(observations: Observation[], blank: Value): Combination {
  const isSaid = (value: Value): boolean => !isEmpty(value) && !isSameJson(value, blank)
  const gives = (expected: (alone: Value[]) => Value): boolean =>
    observations.every(({ alone, together }) => isSameJson(expected(alone), together))
  /** Members that say nothing are passed over. */
  const picks = (pick: (said: Value[]) => Value): boolean =>
    observations.every(({ alone, together }) => {
      const said = alone.filter(isSaid)
      return said.length > 0 ? isSameJson(pick(said), together) : !isSaid(together)
    })
  const values = observations
    .flatMap(({ alone, together }) => [...alone, together])
    .filter((value) => value !== undefined)
  const areAll = (type: string): boolean => values.every((value) => typeof value === type)
  const sorted = (said: Value[]): Value[] => said.toSorted((a, b) => ((a ?? 0) < (b ?? 0) ? -1 : 1))

  if (observations.every(({ together }) => together === undefined))
    return { does: 'unchanged', detail: "a member's arrives only while there is no other cluster" }
  if (areAll('boolean')) {
    if (observations.every(({ alone, together }) => !!together === alone.every(Boolean)))
      return { does: 'all' }
    if (observations.every(({ alone, together }) => !!together === alone.some(Boolean)))
      return { does: 'any' }
  }
  if (observations.every(addsUp) && observations.some(({ alone }) => alone.filter(amountOf).length > 1))
    return { does: 'sum' }
  for (const [does, index] of [
    ['last', -1],
    ['first', 0],
  ] as const) {
    if (gives((alone) => alone.at(index))) return { does }
    if (picks((said) => said.at(index))) return { does, detail: 'of the members that report one' }
    // A zero or an empty text may count as a report where an absent field does not.
    const isAmongLater = ({ alone, together }: Observation): boolean => {
      const ordered = index < 0 ? alone.toReversed() : alone
      const end = ordered.findIndex(isSaid)
      return ordered.slice(0, end < 0 ? undefined : end + 1).some((each) => isSameJson(each, together))
    }
    if (observations.every(isAmongLater) && observations.some(({ alone }) => alone.filter(isSaid).length > 1))
      return { does, detail: 'of the members that report one' }
  }
  const ranked = areAll('string') ? worst(observations) : undefined
  if (ranked) return ranked
  if (areAll('number') || values.every((value) => /^\d{4}-\d\d-\d\dT|^$/.test(String(value)))) {
    if (picks((said) => sorted(said).at(-1))) return { does: 'greatest' }
    if (gives((alone) => sorted(alone)[0]) || picks((said) => sorted(said)[0])) return { does: 'least' }
  }
  const isNew = ({ alone, together }: Observation): boolean =>
    alone.filter(isSaid).length > 1 && !alone.some((each) => isSameJson(each, together))
  const isMerged = observations.every(({ alone, together }) =>
    alone.filter(isSaid).every((part) => includes(together, part)),
  )
  return { does: isMerged && observations.some(isNew) ? 'merged' : 'other' }
}

/** Whether a field is always taken from a member whose value for another field won. */
export const follows = (observations: Observation[], leader: Observation[]): boolean =>
  observations.every(({ alone, together }, index) =>
    alone.some(
      (value, member) =>
        isSameJson(value, together) && leader[index]?.alone[member] === leader[index]?.together,
    ),
  )
