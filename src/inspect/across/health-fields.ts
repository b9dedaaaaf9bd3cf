// The fields of a status that say whether all is well, and what they hold in a cluster that is not.
import { formatPath, getIn, isObject, type Json, type JsonObject, type Path } from '../../kube/json.ts'
import { EACH, type Scalar, type Steps, stepsOf } from '../flow/shape.ts'
import type { Field } from '../flow/values.ts'
import type { Kind } from '../generate/kind.ts'
import { isPhaseKey, soundsFailed, soundsUnwell, soundsWell } from '../generate/words.ts'
import { Budget, SEARCH_WORK } from '../probing/budget.ts'
import { changed } from '../probing/inputs.ts'
import { asText } from '../probing/wording.ts'

export interface HealthField {
  path: Path
  /** The same for a condition wherever it stands in its list. */
  name: string
  value: string | boolean
  /** Whether it is known which of its values is the good one. */
  isPolar: boolean
}

/** The field of InterpretHealth's object at these steps, if it looks there. */
const healthField = (kind: Kind, steps: Steps | undefined): Field | undefined =>
  steps && kind.sources.InterpretHealth?.flow.inputs.observed.at(steps)

/** False if the scripts or the samples show other conditions, and not that one. */
function mayHaveReady({ root }: Kind): boolean {
  const { shape, seen } = root.at(['status', 'conditions', EACH, 'type'])
  const known = [...shape.constants, ...seen]
  return known.length === 0 || known.includes('Ready')
}

/** `originOf` gives the field of an object that a path of this status stands for. Maps by cluster are left out. */
export function verdictsIn(
  kind: Kind,
  status: Json | undefined,
  originOf: (steps: Steps) => Steps | undefined,
  path: Path = [],
): HealthField[] {
  if (!isObject(status)) return []
  return Object.entries(status).flatMap(([key, value]): HealthField[] => {
    const here = [...path, key]
    const tested = healthField(kind, originOf(stepsOf(here)))
    if (/member\d/.test(key) || (typeof value === 'string' && /reason|message|error/i.test(key))) return []
    if (isObject(value)) return verdictsIn(kind, value, originOf, here)
    if (key === 'conditions' && Array.isArray(value)) {
      const isNamed = kind.sources.AggregateStatus?.text.includes('Ready')
      const types = tested?.children.get(EACH)?.children.get('type')?.constants
      return value.flatMap((condition, index) => {
        const [type, held] = [asText(getIn(condition, ['type'])), getIn(condition, ['status'])]
        // One that is False while all is well, such as Failed, is mostly absent then and overwrites nothing.
        const isPolar =
          (type === 'Ready' && (isNamed || mayHaveReady(kind))) || (!!types?.has(type) && held === 'True')
        return typeof held === 'string'
          ? { path: [...here, index, 'status'], name: `the ${type} condition`, value: held, isPolar }
          : []
      })
    }
    const name = `\`status.${formatPath(here)}\``
    if (typeof value === 'boolean') {
      const isPolar = (!!tested || soundsWell(key) || soundsFailed(key)) && !/^(any|some|has)[A-Z]/.test(key)
      return [{ path: here, name, value, isPolar }]
    }
    const isTested = [...(tested?.constants ?? [])].some(
      (constant) => typeof constant === 'string' && constant !== '',
    )
    return typeof value === 'string' && (isPhaseKey(key) || isTested)
      ? [{ path: here, name, value, isPolar: true }]
      : []
  })
}

export interface Poles {
  good: Scalar
  bad: Scalar[]
  /** False if the good value is only a guess. */
  isSure: boolean
}

/** What one verdict of a healthy member's item holds when all is well, and when it is not. */
export function polesOf(
  kind: Kind,
  member: JsonObject,
  status: Json,
  { path, value, isPolar }: HealthField,
): Poles {
  const origin = kind.originOf(stepsOf(path))
  const health = healthField(kind, origin) && kind.sources.InterpretHealth
  const budget = new Budget(SEARCH_WORK)
  const isHealthyWith = (other: Scalar): boolean => {
    const args = changed({ observed: member }, 'observed', origin ?? [], other)
    return (
      budget.attempt(() => health && budget.run('InterpretHealth', health.text, args).results?.healthy) ===
      true
    )
  }
  if (typeof value === 'boolean') {
    const key = String(path.at(-1))
    const good = health || !isPolar ? value : !soundsUnwell(key)
    return { good, bad: [!good], isSure: isPolar }
  }
  if (typeof path.at(-2) === 'number') {
    const type = asText(getIn(status, path.with(-1, 'type')))
    const good = soundsFailed(type) ? 'False' : soundsWell(type) ? 'True' : value
    return { good, bad: [good === 'True' ? 'False' : 'True'], isSure: true }
  }

  const slot = kind.slotOf('status', [0, 'status', ...path])
  const known = [
    ...new Set([...(slot?.seen ?? []), ...(slot?.shape.constants ?? []), ...(slot?.schema?.enum ?? [])]),
  ]
  const texts = known.filter((each) => typeof each === 'string').filter(Boolean)
  const good =
    health && isHealthyWith(value) && !soundsUnwell(value)
      ? value
      : ([value, ...texts].find(soundsWell) ?? value)
  const others = texts.filter((text) => text !== good && !soundsWell(text))
  const failed = others.filter(soundsFailed)
  const unwell = others.filter((text) => (health ? !isHealthyWith(text) : true))
  const bad = [failed, unwell, ['Failed']].find(({ length }) => length > 0) ?? []
  return { good, bad, isSure: !soundsUnwell(good) && (!!health || soundsWell(good)) }
}
