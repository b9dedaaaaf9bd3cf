import { runScript } from '../../karmada/run.ts'
import type { JsonObject } from '../../kube/json.ts'
import { groupBy } from '../../text/collections.ts'
import { type Choices, type Decision, decide, IGNORE, type Written } from '../decisions.ts'
import { allNamed, isItem, keysTo, lineage, loopsTo } from '../fields.ts'
import type { Kind } from '../kind.ts'
import { type Visit, writeVisits } from '../lua/loops.ts'
import { block, joined, read, script, when } from '../lua/text.ts'
import { type Check, type CheckName, type Clue, checkLabels, isTop, ranks } from './clue.ts'
import { findClues } from './clues.ts'

/** Each may be run on each marked object, and gets a decision. */
const MAX_CLUES = 60

/** For each clue, the name of its check or `IGNORE`. */
type Options = Map<Clue, string>

const checkOf = ({ checks, field }: Clue, option: string): Check[] => {
  const check = checks[option as CheckName]
  return check ? [{ ...check, field }] : []
}
const checksOf = (options: Options): Check[] =>
  [...options].flatMap(([clue, option]) => checkOf(clue, option))

function healthScript(checks: Check[], { shown }: Kind): string | undefined {
  if (checks.length === 0) return undefined
  // What runs on a schedule has no status until its first run, and is none the worse.
  const isScheduled = shown.child('spec').keys.some((key) => /^(schedules?|cron)$/.test(key))
  const demands = checks.filter(({ needsField }) => needsField)
  const inStatus = (field: Check['field']): string => read('status', keysTo(field).slice(1))
  const itemOf = ({ field }: Check): Check['field'] | undefined => lineage(field).find(isItem)
  const lists = demands.every(itemOf) ? demands.flatMap((check) => itemOf(check)?.parent ?? []) : []
  const tests = [
    ...when(!isScheduled && demands.length === 0, 'next(status) ~= nil'),
    ...new Set(lists.map((list) => `next(${inStatus(list)} or {}) ~= nil`)),
    ...checks.filter((check) => !itemOf(check)).map(({ field, test }) => test(inStatus(field))),
  ]
  const loops = groupBy(checks.filter(itemOf), itemOf).flatMap((inner) => {
    const write: Visit['write'] = (luaFor) => [
      ...joined(
        'local healthy =',
        'and',
        inner.map(({ field, test }) => test(luaFor(field))),
      ),
      ...block('if not healthy then', ['return false']),
    ]
    const { field } = inner[0]
    return writeVisits([{ field, write }], [{ name: 'status', field: lineage(field)[1] ?? field }])
  })
  return script(
    block('function InterpretHealth(obj)', [
      'local status = obj.status or {}',
      ...new Set(checks.flatMap(({ local }) => local ?? [])),
      "-- Guess: check these signs against the controller's documentation.",
      ...loops,
      ...when(
        isScheduled && demands.length === 0,
        '-- It has no status until its first run. rulepad:ignore status-missing',
      ),
      ...joined('return', 'and', tests.length > 0 ? tests : ['true']),
    ]),
  )
}

/** Without a script, Karmada counts an object as healthy. */
export const isHealthy = (health: string | undefined, observed: JsonObject): boolean =>
  !health || runScript('InterpretHealth', health, { observed }).results?.healthy === true

/** The top of the status leads before anything below it, but for a plain `phase` or `state` in a part. */
function rankOf({ rank = Infinity, field }: Clue): number {
  const isPlain =
    Math.floor(rank) === ranks.nested && loopsTo(field) === 0 && /^(phase|state)$/.test(field.key)
  return isTop(field) || isPlain ? rank : rank + 10
}

/** Changes the guesses as little as it takes to agree with the objects that the user has marked. */
function learn(options: Options, kind: Kind): void {
  const { examples } = kind
  const passes = (clue: Clue, option: string, object: JsonObject): boolean =>
    isHealthy(healthScript(checkOf(clue, option), kind), object)
  const marked = (mark: boolean): JsonObject[] =>
    examples.filter((each) => each.marked === mark).map(({ object }) => object)
  for (const [clue, option] of options) {
    const fits = (name: string): boolean => marked(true).every((object) => passes(clue, name, object))
    options.set(clue, [option, ...when(option === 'true', 'not-false')].find(fits) ?? IGNORE)
  }
  for (const object of marked(false)) {
    const health = healthScript(checksOf(options), kind)
    const spared = examples.filter((each) => each.marked ?? isHealthy(health, each.object))
    // With no healthy object to hold against it, any check could be blamed.
    if (!isHealthy(health, object) || spared.length === 0) continue
    const telling = [...options.keys()]
      .flatMap((clue) =>
        Object.keys(clue.checks)
          .reverse()
          .map((option) => [clue, option] as const),
      )
      .find((each) => !passes(...each, object) && spared.every((other) => passes(...each, other.object)))
    if (telling) options.set(...telling)
  }
}

function guess(kind: Kind, choices: Choices): { options: Options; lead?: Clue } {
  const found = findClues(kind.shown, kind, choices)
  // A part of the status that no object shows may never be there.
  const [lead] = found
    .filter(({ rank, field }) => rank !== undefined && (isTop(field) || field.seen.length > 0))
    .sort((a, b) => rankOf(a) - rankOf(b))
  const guessFor = (clue: Clue): string | undefined => {
    if (clue === lead) return Object.keys(clue.checks)[0]
    return clue.isSummedUp && lead?.rank === ranks.ready ? undefined : clue.beside
  }
  const follower =
    lead?.follower ??
    found.find((clue) => clue.follower && isTop(clue.field) && clue.field.seen.length > 0)?.follower
  const clues = [lead ?? [], follower ?? [], ...found.filter((clue) => clue !== lead)].flat()
  const guesses = clues.map((clue): [Clue, string] => [clue, guessFor(clue) ?? IGNORE])
  // What only the CRD knows is offered, and never demanded.
  const offered = (kind.shown === kind.root ? [] : findClues(kind.root, kind, choices))
    .filter((clue) => isTop(clue.field) && !clues.some(({ id }) => id === clue.id))
    .map((clue): [Clue, string] => [clue, IGNORE])
  const all = [...guesses, ...offered].sort(([, a], [, b]) => Number(a === IGNORE) - Number(b === IGNORE))
  const options = new Map(all.slice(0, MAX_CLUES))
  learn(options, kind)
  return { options, lead }
}

export function writeHealth(kind: Kind, choices: Choices): Written {
  const { options, lead } = guess(kind, choices)
  const decisions: Decision[] = []
  for (const [clue, guessed] of options) {
    const names = Object.keys(clue.checks) as CheckName[]
    const labels = {
      ...Object.fromEntries(names.map((name) => [name, checkLabels[name]])),
      [IGNORE]: 'is ignored',
    }
    const { id, subject } = clue
    const decision = decide(choices, {
      id: `health:${id}`,
      topic: 'Health',
      subject,
      labels,
      guess: guessed,
      isKey: clue === lead,
    })
    options.set(clue, decision.chosen)
    if (guessed !== IGNORE || isTop(clue.field)) decisions.push(decision)
    if (decision.chosen === 'healthy') decisions.push(...(clue.values ?? []))
  }

  const checks = checksOf(options)
  const health = healthScript(checks, kind)
  if (health)
    return { script: health, note: `Goes by ${allNamed(checks.map(({ field }) => field))}.`, decisions }
  const cause = kind.status.shownType
    ? 'The status has no ready condition, phase or ready count to go by'
    : 'There is no status to go by (paste an object from a running cluster, or the CRD)'
  return { note: `${cause}, so Karmada counts the object as healthy.`, decisions }
}
