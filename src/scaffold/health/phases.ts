import type { Field } from '../../resource/field.ts'
import { valuesAt } from '../../resource/steps.ts'
import {
  hasFaultStem,
  isPhaseKey,
  soundsFailed,
  soundsFinished,
  soundsWell,
} from '../../resource/vocabulary.ts'
import { type Choices, type Decision, decide } from '../decisions.ts'
import { idOf, loopsTo, named, texts } from '../fields.ts'
import type { Kind } from '../kind.ts'
import { quote } from '../lua/text.ts'
import { type Clue, isTop, ranks, unnegated, valuesMentioned } from './clue.ts'

const MAX_VALUES = 24
const surestKeys = [/^health$/, /^phase$/, /^state$/, /^(overall|current)?(status|state|phase)$/i, /./]

export const holdsPhase = ({ key, shownType }: Field): boolean =>
  shownType === 'string' && (isPhaseKey(key) || key === 'compliant')

/** The values that the objects show, or else those that the CRD names. */
function knownValues({ seen, schema }: Field): string[] {
  const documented = valuesMentioned(schema?.description).filter(
    (word) => soundsWell(word) || soundsFailed(word),
  )
  return (
    [seen, schema?.enum, documented]
      .map((values) => texts(values).filter(Boolean))
      .find(({ length }) => length > 0) ?? []
  )
}

/** The values that sound healthy, the finished ones first. A CRD adds to them, and rules out those it refuses. */
export function healthyValues(field: Field, { root }: Kind): string[] {
  const known = knownValues(field)
  const [example = 'Ready'] = known
  const spelled = (words: string): string[] =>
    (/^[^a-z]+$/.test(example)
      ? words.toUpperCase()
      : /^[^A-Z]+$/.test(example)
        ? words.toLowerCase()
        : words
    ).split(' ')
  const shown = [...known, ...known.map(unnegated)].filter(soundsWell)
  const usual =
    field.key === 'health' ? 'Green Healthy' : 'Ready Running InProgress Active Healthy Succeeded Completed'
  // What runs may finish or be paused, and what has finished ran before. Failover should move it for neither.
  const runs = shown.some((value) => /^running$/i.test(value) || soundsFinished(value))
  const guessed = [
    ...(shown.length > 0 ? shown : spelled(usual)),
    ...(runs ? spelled('Running InProgress Succeeded Completed Paused Suspended') : []),
  ]
  const listed = texts(root.at(field.steps).schema?.enum)
  const allowed = listed.length > 0 ? [...texts(field.seen), ...listed] : []
  const good =
    allowed.length > 0 ? allowed.filter((value) => guessed.includes(value) || soundsWell(value)) : guessed
  return [...new Set(good)].sort((a, b) => Number(soundsFinished(b)) - Number(soundsFinished(a)))
}

function valueDecisions(field: Field, kind: Kind, choices: Choices): Decision[] {
  const shownBy = (mark: boolean | undefined): string[] =>
    texts(
      valuesAt(
        kind.examples.filter(({ marked }) => marked === mark).map(({ object }) => object),
        field.steps,
      ),
    )
  const [well, ill, unmarked] = [shownBy(true), shownBy(false), shownBy(undefined)]
  const guessed = healthyValues(field, kind)
  // An object that is marked unhealthy in the only phase that sounds well is more likely ill in some other way.
  const isBlamed = (value: string): boolean =>
    ill.includes(value) && !unmarked.includes(value) && well.length > 0
  const all = new Set([
    ...well,
    ...guessed,
    ...knownValues(field),
    ...texts(kind.root.at(field.steps).schema?.enum),
  ])
  return [...all].slice(0, MAX_VALUES).map((value) =>
    decide(choices, {
      id: `health:${idOf(field)}:${value}`,
      topic: 'Health',
      subject: `\`${value}\` in ${named(field)}`,
      labels: { healthy: 'is healthy', unhealthy: 'is not healthy' },
      guess: well.includes(value) || (guessed.includes(value) && !isBlamed(value)) ? 'healthy' : 'unhealthy',
    }),
  )
}

/** The values that were guessed or chosen to be healthy. */
export function chosenValues(
  field: Field,
  kind: Kind,
  choices: Choices,
): { good: string[]; decisions: Decision[] } {
  const decisions = valueDecisions(field, kind, choices)
  const prefix = `health:${idOf(field)}:`
  const good = decisions.filter(({ chosen }) => chosen === 'healthy').map(({ id }) => id.slice(prefix.length))
  return { good, decisions }
}

export function phaseClue(field: Field, kind: Kind, choices: Choices): Clue {
  const { good, decisions } = chosenValues(field, kind, choices)
  const [first] = good
  const known = knownValues(field)
  const shown = [...known, ...known.map(unnegated)].filter((value) => good.includes(value))
  const sureness = surestKeys.findIndex((pattern) => pattern.test(field.key))
  const isPlainKey = sureness < surestKeys.length - 1
  const byPlace = !isTop(field) ? ranks.nested : isPlainKey ? ranks.phase : ranks.vaguePhase
  // `Succeeded` often tells only how the last step ended.
  const rank = shown.length === 0 ? ranks.usual : shown.every(soundsFinished) ? ranks.usual - 0.1 : byPlace
  const alarming = texts(field.seen).filter(soundsFailed)
  const isVerdict = field.key === 'health' && field.seen.length > 0 && loopsTo(field) === 0
  const vetoes = alarming.length > 0 || (isTop(field) ? isPlainKey : sureness === 0 && field.seen.length > 0)
  const test = (value: string): string =>
    good.length > 1
      ? `oneOf(${value}, { ${good.map(quote).join(', ')} })`
      : `${value} == ${quote(first ?? '')}`
  const mustBeHealthy = good.length > 0 && (isVerdict || !alarming.every(hasFaultStem))
  return {
    id: idOf(field),
    subject: named(field),
    field,
    checks: {
      ...(good.length > 0 && { healthy: { test, needsField: true } }),
      'no-fault': { test: (value) => `not isFault(${value})` },
    },
    // A phase of which neither an object nor the CRD names a value could hold anything.
    rank: good.length > 0 && known.length > 0 ? rank + sureness / 10 : undefined,
    beside: mustBeHealthy ? 'healthy' : vetoes ? 'no-fault' : undefined,
    values: decisions,
  }
}
