// Learns rules of the form "if these facts hold, the answer is that" from examples. The first rule that fits decides.
import { groupBy } from '../../text/collections.ts'

const MAX_FACTS_IN_RULE = 4
const MAX_RULES = 40

export interface Example {
  /** For each fact, whether it holds. */
  holds: boolean[]
  answer: string
}

export interface Rule {
  /** Indexes of facts. A rule without any takes all that is left. */
  facts: number[]
  answer: string
}

export const fits = ({ facts }: Rule, { holds }: Pick<Example, 'holds'>): boolean =>
  facts.every((fact) => holds[fact])

export const withoutRepeats = (examples: Example[]): Example[] =>
  groupBy(examples, ({ holds, answer }) => `${holds.map(Number).join('')} ${answer}`).map(([first]) => first)

/** Adds the fact that best sorts out the other answers, until none is left. */
function ruleFrom(first: number, answer: string, examples: Example[], most: number): Rule | undefined {
  const facts = [first]
  let covered = examples.filter(({ holds }) => holds[first])
  while (covered.some((example) => example.answer !== answer)) {
    let best: { fact: number; score: number } | undefined
    for (let fact = 0; fact < (examples[0]?.holds.length ?? 0) && facts.length < most; fact++) {
      let [right, all] = [0, 0]
      for (const example of covered) {
        if (!example.holds[fact]) continue
        all++
        if (example.answer === answer) right++
      }
      const score = (right * right) / all ** 1.5
      if (right > 0 && all < covered.length && score > (best?.score ?? 0)) best = { fact, score }
    }
    if (!best) return undefined
    const { fact } = best
    facts.push(fact)
    covered = covered.filter(({ holds }) => holds[fact])
  }
  if (covered.length === 0) return undefined
  const isPure = (some: number[]): boolean =>
    examples.every((example) => example.answer === answer || !fits({ facts: some, answer }, example))
  const needed = facts.reduce((kept, fact) => {
    const others = kept.filter((each) => each !== fact)
    return others.length > 0 && isPure(others) ? others : kept
  }, facts)
  return { facts: needed.sort((a, b) => a - b), answer }
}

/**
 * `costs` has, for each fact, what it adds to a rule: the cheapest rule is taken, and of two the one whose facts come
 * first. A fact of `needsCompany` makes no rule alone. What no rule fits could not be told apart by the facts.
 */
export function learnRules(all: Example[], costs: number[], needsCompany: boolean[]): Rule[] {
  let left = all
  const rules: Rule[] = []
  const costOf = ({ facts }: Rule): number => facts.reduce((sum, fact) => sum + (costs[fact] ?? 0), 0)

  function candidates(examples: Example[], answers: string[], most: number): Rule[] {
    return costs
      .flatMap((_, fact) => answers.flatMap((answer) => ruleFrom(fact, answer, examples, most) ?? []))
      .filter(({ facts }) => facts.length > 1 || !facts.some((fact) => needsCompany[fact]))
      .sort((a, b) => costOf(a) - costOf(b) || Math.max(...a.facts) - Math.max(...b.facts))
  }

  while (left.length > 0 && rules.length < MAX_RULES) {
    const answers = [...new Set(left.map(({ answer }) => answer))]
    if (answers.length === 1) return [...rules, { facts: [], answer: answers[0] as string }]
    const [short] = candidates(left, answers, 1)
    const best = short && costOf(short) <= 2 ? short : candidates(left, answers, MAX_FACTS_IN_RULE)[0]
    if (!best) break
    rules.push(best)
    left = left.filter((example) => !fits(best, example))
  }
  return rules
}

/** Drops each rule without which the later ones give the same answers, unless it is to be kept. */
export function withoutNeedless(rules: Rule[], examples: Example[], isKept: (rule: Rule) => boolean): Rule[] {
  return rules.reduce((left, rule) => {
    const others = left.filter((each) => each !== rule)
    const decided = examples.filter((example) => left.find((each) => fits(each, example)) === rule)
    const isNeedless = decided.every(
      (example) => others.find((each) => fits(each, example))?.answer === rule.answer,
    )
    return isNeedless && !isKept(rule) ? others : left
  }, rules)
}
