// When an object is healthy, as rows that are read from the top: the first that fits decides.
import { getIn, type JsonObject } from '../../kube/json.ts'
import { EACH, formatSteps, stepsOf } from '../../resource/steps.ts'
import { groupBy, oncePer } from '../../text/collections.ts'
import { counted } from '../../text/words.ts'
import { type Change, changesIn, type Input, type Trial, withChange } from '../search/input.ts'
import { inputSpace, neighbours } from '../search/input-space.ts'
import { changed } from '../search/places.ts'
import { search } from '../search/search.ts'
import { shrinkInput } from '../search/shrink-input.ts'
import { varietyFor } from '../search/variety.ts'
import {
  type Example,
  fits,
  learnRules,
  type Rule,
  withoutNeedless,
  withoutRepeats,
} from './decision-list.ts'
import { factsAbout } from './facts.ts'
import type { Row, Script, Table } from './row.ts'
import { type Fact, type Watched, watchedBy } from './watched.ts'

const PATIENCE = 250
const MAX_ROUNDS = 4
const OTHER_VALUE = 'SomethingElse'

const answerOf = ({ run }: Trial): string =>
  run.error ? 'fails' : run.results?.healthy ? 'healthy' : 'unhealthy'
const objectOf = ({ args }: Input): JsonObject => args.observed ?? args.desired ?? {}

const isListed = ({ listed }: Fact): boolean => listed === 'value' || listed === 'others'

/** A later version of the CRD may add to an enum, so this is the one change that today's CRD need not allow. */
function toOtherValue({ field, name }: Watched): Change {
  const path = [...field.steps]
  return {
    holder: 'an object',
    words: `with another ${name}`,
    apply: ({ args }) =>
      getIn(args.observed, path) === undefined
        ? undefined
        : { args: changed(args, 'observed', path, OTHER_VALUE) },
  }
}

const keyOf = oncePer((args: Input['args']) => JSON.stringify(args))

/** Every run so far, each object once. */
class Runs {
  readonly all: Trial[] = []
  readonly #known = new Map<string, Trial>()
  readonly #script: Script

  constructor(script: Script) {
    this.#script = script
    for (const trial of script.trials) this.of(trial)
  }

  find({ args }: Input): Trial | undefined {
    return this.#known.get(keyOf(args))
  }

  of(input: Input | Trial): Trial {
    const known = this.find(input)
    if (known) return known
    const trial = 'run' in input ? input : this.#script.run(input)
    this.#known.set(keyOf(input.args), trial)
    this.all.push(trial)
    return trial
  }
}

/** So that the rows follow the script. */
function inReadingOrder(facts: Fact[], trials: Trial[]): Fact[] {
  const reads = trials.map(({ run }) => run.reads ?? []).sort((a, b) => b.length - a.length)
  const fields = [...new Set(reads.flat().map(({ path }) => formatSteps(stepsOf(path))))]
  const rankOf = ({ places }: Fact): number =>
    Math.max(...places.map(({ field }) => fields.indexOf(formatSteps(field.steps))))
  return facts.toSorted((a, b) => rankOf(a) - rankOf(b))
}

/** Where a script looks for particular items, a fact about just any of them is the last resort. */
const hasNamedItems = (place: Watched, all: Watched[]): boolean =>
  place.isMany &&
  all.some(
    ({ field, isMany }) =>
      !isMany && field.steps.includes(EACH) && place.name.startsWith(formatSteps(field.steps)),
  )

/** The facts whose turning true was seen to change the answer. The others could only explain it by chance. */
function decisiveFacts(facts: Fact[], runs: Runs, truthsOf: (trial: Trial) => boolean[]): Fact[] {
  const steps = runs.all.flatMap((trial) => {
    const parent = trial.parent && runs.find(trial.parent)
    return parent ? { trial, parent } : []
  })
  const turns = steps.filter(({ trial, parent }) => answerOf(trial) !== answerOf(parent))
  const moved = facts.filter((_, index) =>
    turns.some(({ trial, parent }) => truthsOf(trial)[index] !== truthsOf(parent)[index]),
  )
  return facts.filter(
    (fact) =>
      moved.includes(fact) || (isListed(fact) && moved.some(({ places }) => places[0] === fact.places[0])),
  )
}

/** Gives each listed value that no rule names a rule of its own, just before the one that decides for it. */
function withListedValues(learnt: Rule[], facts: Fact[], examples: Example[]): Rule[] {
  const rules = [...learnt]
  const ruleOf = (example: Example): number => rules.findIndex((rule) => fits(rule, example))
  for (const [index, fact] of facts.entries()) {
    const [place] = fact.places
    const decidesAlone = learnt.some(
      (rule) => rule.facts.length === 1 && facts[rule.facts[0] ?? -1]?.places[0] === place,
    )
    if (
      !isListed(fact) ||
      !(decidesAlone || place?.field.schema?.enum) ||
      rules.some((rule) => rule.facts.includes(index))
    )
      continue
    const last = examples
      .filter(({ holds }) => holds[index])
      .reduce((most, each) => Math.max(most, ruleOf(each)), -1)
    const rule = rules[last]
    const others =
      rule?.facts.filter((other) => examples.some(({ holds }) => holds[index] && !holds[other])) ?? []
    if (rule) rules.splice(last, 0, { facts: [index, ...others], answer: rule.answer })
  }
  return rules.filter((_, index) => examples.some((example) => ruleOf(example) === index))
}

export function describeHealth(script: Script): Table {
  const { subject, source, budget, distinct } = script
  const { operation } = source
  const suggest = varietyFor([source])
  const watched = watchedBy(script)
  const candidates = inReadingOrder(factsAbout(watched, source), distinct)
  const truthsOf = oncePer((trial: Trial) => candidates.map(({ holds }) => holds(objectOf(trial))))
  const runs = new Runs(script)
  const otherValues = candidates.flatMap(({ listed, places }) =>
    listed === 'others' ? places.map(toOtherValue) : [],
  )

  function surround(trial: Trial): void {
    for (const input of neighbours(subject, operation, trial, suggest)) runs.of(input)
    for (const input of otherValues.flatMap((change) => withChange(trial, change) ?? [])) runs.of(input)
  }

  function learn(): { facts: Fact[]; rules: Rule[]; ruleOf(trial: Trial): Rule | undefined } {
    const facts = decisiveFacts(candidates, runs, truthsOf)
    const indexes = facts.map((fact) => candidates.indexOf(fact))
    const exampleOf = (trial: Trial): Example => ({
      holds: indexes.map((index) => truthsOf(trial)[index] === true),
      answer: answerOf(trial),
    })
    const examples = withoutRepeats(runs.all.map(exampleOf))
    const costs = facts.map(({ places }) => (places.some((place) => hasNamedItems(place, watched)) ? 3 : 1))
    const learnt = learnRules(
      examples,
      costs,
      facts.map(({ listed }) => listed === 'negation'),
    )
    // A reader looks for these rows even where "otherwise" would do.
    const isExpected = ({ facts: [only, second] }: Rule): boolean => {
      const fact = second === undefined ? facts[only ?? -1] : undefined
      return !!fact && (isListed(fact) || fact.words === 'status is absent')
    }
    const rules = withListedValues(withoutNeedless(learnt, examples, isExpected), facts, examples)
    const ruleOf = (trial: Trial): Rule | undefined => {
      const example = exampleOf(trial)
      return rules.find((rule) => fits(rule, example))
    }
    return { facts, rules, ruleOf }
  }

  const simplest = (trials: Trial[]): Trial[] =>
    trials.toSorted(
      (a, b) =>
        Number(b.origin === 'generated') - Number(a.origin === 'generated') ||
        changesIn(a).length - changesIn(b).length,
    )

  budget.attempt(() => {
    for (const trial of distinct.filter(({ origin }) => origin === 'generated')) surround(trial)
    const space = inputSpace({
      subject,
      operation,
      starts: distinct,
      sources: [source],
      run: (input) => runs.of(input),
      runsOf: ({ run }) => [run],
      suggest,
    })
    search(space, budget, { patience: PATIENCE })
  })
  // Each rule is put to the test around its simplest and its oddest example, and what refutes it is learnt from.
  let table = learn()
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const { ruleOf } = table
    const known = runs.all.length
    budget.attempt(() => {
      for (const same of groupBy(simplest(runs.all), ruleOf))
        for (const trial of new Set([same[0], same.at(-1) as Trial])) surround(trial)
    })
    if (runs.all.slice(known).every((trial) => ruleOf(trial)?.answer === answerOf(trial))) break
    table = learn()
  }

  const { facts, rules, ruleOf } = table
  const byRule = groupBy(
    simplest(runs.all),
    (trial) => `${rules.indexOf(ruleOf(trial) as Rule)} ${answerOf(trial)}`,
  )
  function rowOf([trial]: [Trial, ...Trial[]], words: string): Row {
    const isAlike = (other: Trial): boolean =>
      ruleOf(other) === ruleOf(trial) && answerOf(other) === answerOf(trial)
    const small = shrinkInput(subject, operation, trial, (input) => isAlike(script.run(input)))
    return {
      subject: words,
      does: answerOf(trial),
      shownBy: budget.attempt(() => script.run(small)) ?? trial,
    }
  }
  const rows = rules.flatMap((rule) => {
    const words =
      rule.facts.map((index) => facts[index]?.words).join(' and ') ||
      (rules.length > 1 ? 'otherwise' : 'always')
    return byRule.filter(([trial]) => ruleOf(trial) === rule).map((same) => rowOf(same, words))
  })
  const unexplained = byRule.filter(([trial]) => !ruleOf(trial))
  const message = `No plain condition was found for the answers to ${counted(unexplained.flat().length, 'input')}.`
  return {
    rows: [...rows, ...unexplained.map((same) => rowOf(same, 'in some other cases'))],
    notChecked: unexplained.length > 0 ? [{ id: 'not-classified', message }] : [],
  }
}
