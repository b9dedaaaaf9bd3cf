import { getIn, type Json, type Path } from '../kube/json.ts'

/** Stands for every item of a list, or every value of a map. */
export const EACH = 0

/** A path without list indexes. */
export type Steps = readonly (string | typeof EACH)[]

export const stepsOf = (path: Readonly<Path>): Steps =>
  path.map((step) => (typeof step === 'number' ? EACH : step))

/** `spec.ports[].name`. */
export const formatSteps = (steps: Steps): string =>
  steps.map((step, i) => (step === EACH ? '[]' : i === 0 ? step : `.${step}`)).join('')

function valuesIn(value: Json, step: Steps[number]): Json[] {
  if (step !== EACH) return [getIn(value, [step]) ?? null]
  return typeof value === 'object' ? Object.values(value ?? {}) : []
}

/** All that these values hold at the end of the steps. Null counts as nothing, as it does in Lua. */
export const valuesAt = (values: readonly Json[], steps: Steps): Json[] =>
  steps.reduce<Json[]>(
    (found, step) => found.flatMap((value) => valuesIn(value, step)).filter((value) => value !== null),
    [...values],
  )
