import { runScript } from '../../karmada/run.ts'
import type { JsonObject } from '../../kube/json.ts'
import { type Choices, type Decision, decide } from '../decisions.ts'
import { describePath, loopsIn } from '../fields.ts'
import type { Resource } from '../resource.ts'
import type { ReplicaField } from '../spec/workload.ts'
import type { Check } from './checks.ts'
import { isTop, ranks, type Sign } from './sign.ts'
import { findSigns } from './signs.ts'
import { healthScript } from './write-health.ts'

export interface Health {
  checks: Check[]
  decisions: Decision[]
  /** By path: the healthy values of each phase. */
  phases: Map<string, string[]>
}

const IGNORED = 'is ignored'
/** Each sign may be run on each marked object, and gets a row. */
const MAX_SIGNS = 60

/** The top of the status leads before anything below it, but for a plain `phase` or `state` in a part. */
const rankOf = (sign: Sign): number => {
  const { rank = Number.POSITIVE_INFINITY, field } = sign
  const isPlain =
    Math.floor(rank) === ranks.nested && loopsIn(field.path) === 0 && /^(phase|state)$/.test(field.name)
  return !isTop(field) && !isPlain ? rank + 10 : rank
}

function guessesFor(found: Sign[]): Map<Sign, string> {
  const lead = found.filter(({ rank }) => rank !== undefined).sort((a, b) => rankOf(a) - rankOf(b))[0]
  const isSummedUp = (sign: Sign): boolean => sign.isSummedUp === true && lead?.rank === ranks.ready
  const guessFor = (sign: Sign): string | undefined =>
    sign === lead ? Object.keys(sign.checks)[0] : isSummedUp(sign) ? undefined : sign.beside
  const signs = found.flatMap((sign) => (sign === lead ? [sign, ...(sign.followers ?? [])] : sign))
  const worthARow = signs.toSorted((a, b) => Number(!guessFor(a)) - Number(!guessFor(b))).slice(0, MAX_SIGNS)
  return new Map(worthARow.map((sign) => [sign, guessFor(sign) ?? IGNORED]))
}

export const isHealthy = (script: string | undefined, observed: JsonObject): boolean =>
  !script || runScript('InterpretHealth', script, { observed }).results?.healthy === true

const checksOf = (options: Map<Sign, string>): Check[] =>
  [...options].flatMap(([sign, option]) => sign.checks[option] ?? [])

/** Changes the guesses as little as it takes to agree with the objects that the user has marked. */
function learn(options: Map<Sign, string>, { objects }: Resource): void {
  const passes = (check: Check | undefined, object: JsonObject): boolean =>
    !check || isHealthy(healthScript([check]), object)
  const marked = (healthy: boolean): JsonObject[] =>
    objects.filter((each) => each.marked === healthy).map(({ object }) => object)
  const [well, ill] = [marked(true), marked(false)]
  for (const [sign, option] of options) {
    const fits = (name: string): boolean => well.every((object) => passes(sign.checks[name], object))
    const next = option === 'must be True' ? 'must not be False' : IGNORED
    if (!fits(option)) options.set(sign, fits(next) ? next : IGNORED)
  }
  for (const object of ill) {
    const script = healthScript(checksOf(options))
    if (!isHealthy(script, object)) continue
    const spared = objects
      .filter((each) => each.marked ?? isHealthy(script, each.object))
      .map((each) => each.object)
    // With no healthy object to hold against it, any check could be blamed.
    if (spared.length === 0) continue
    const candidates = [...options.keys()].flatMap((sign) =>
      Object.entries(sign.checks)
        .reverse()
        .map(([option, check]) => ({ sign, option, check })),
    )
    const telling = candidates.find(
      ({ check }) => !passes(check, object) && spared.every((other) => passes(check, other)),
    )
    if (telling) options.set(telling.sign, telling.option)
  }
}

export function chooseHealth(
  resource: Resource,
  replicas: ReplicaField | undefined,
  choices: Choices,
): Health {
  const options = guessesFor(findSigns(resource, replicas, choices))
  learn(options, resource)
  const decisions: Decision[] = []
  for (const [sign, guess] of options) {
    const decision = decide(choices, 'Health', sign.subject, [...Object.keys(sign.checks), IGNORED], guess)
    options.set(sign, decision.chosen)
    if (guess !== IGNORED || isTop(sign.field)) decisions.push(decision)
    if (decision.chosen === 'must be healthy') decisions.push(...(sign.values?.decisions ?? []))
  }
  const phases = [...options.keys()].flatMap(({ field, values }) =>
    values ? [[describePath(field.path), values.good] as const] : [],
  )
  return { checks: checksOf(options), decisions, phases: new Map(phases) }
}
