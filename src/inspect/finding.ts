import type { StoryPlace } from '../fleet/findings/story-calls.ts'
import type { ScriptFinding } from '../karmada/context.ts'
import { documented } from '../karmada/guides/documented.ts'
import type { Operation } from '../karmada/operations.ts'
import { groupBy } from '../text/collections.ts'
import type { Fix } from '../text/diagnostic.ts'
import { applyEdits } from '../text/edits.ts'
import type { Range } from '../text/positions.ts'
import { proveFix, type Runner } from './fixes/prove.ts'
import type { Rule, Violation } from './rule.ts'
import { Budget } from './search/budget.ts'
import { samplesOf, type Trial } from './search/input.ts'
import type { Subject } from './search/subject.ts'
import { sourceOf } from './source/source.ts'

/** For telling which inputs show a fault, while its fix is proved. */
const STEPS_PER_FIX = 4_000_000

/** Its range and its fix refer to the script. Its message is one sentence about that script. */
export interface Finding extends ScriptFinding {
  id: Rule['id']
  title: string
  lesson: string
  range: Range
  /** Where the Fleet tab shows it. */
  story?: StoryPlace
}

export type Reported = Violation & { rule: Rule }

export const byPosition = (a: Finding, b: Finding): number =>
  a.range.start.line - b.range.start.line || a.range.start.column - b.range.start.column

/** The first of each cause. A lint keeps its words, and gains the input with which a law ran into it. */
export function withoutRepeats(reported: Reported[]): Reported[] {
  const joined = groupBy(reported, ({ cause, rule, range }) => cause ?? JSON.stringify([rule.id, range])).map(
    (same): Reported => {
      const first = same.find(({ rule }) => rule.outranks?.includes(same[0].rule.id)) ?? same[0]
      const isCertain = same.some(({ severity }) => severity === 'error')
      const shownBy = same.find((each) => each.shownBy)?.shownBy
      return { ...first, shownBy, severity: isCertain ? 'error' : first.severity }
    },
  )
  const ids = new Set(joined.filter(({ severity }) => severity !== 'info').map(({ rule }) => rule.id))
  return joined.filter(({ rule }) => !rule.echoes?.some((id) => ids.has(id)))
}

function provedFix(
  { fixes, shownBy, isBroken, restoresLua }: Violation,
  subject: Subject,
  operation: Operation,
): Fix | undefined {
  if (!fixes || subject.context.withoutFixes) return undefined
  const text = subject.context.draft.scripts[operation] ?? ''
  // A script that does not compile has no answer that a fix could change.
  if (!subject.sources[operation])
    return [...fixes()].find(({ edits }) => sourceOf(applyEdits(text, edits), operation))
  if (restoresLua) return proveFix(subject, operation, fixes(), { shows: () => true })
  if (!shownBy || !isBroken) return proveFix(subject, operation, fixes(), { input: shownBy })
  const budget = new Budget(STEPS_PER_FIX, subject.release)
  const unfixed =
    (trial: Trial): Runner =>
    (args, options) =>
      args === trial.args && !options ? trial.run : budget.run(operation, text, args, options)
  return proveFix(subject, operation, fixes(), {
    input: shownBy,
    isCured: (run) => !isBroken(run, shownBy),
    shows: (trial) => budget.attempt(() => isBroken(unfixed(trial), trial)) === true,
  })
}

export function toFinding(reported: Reported, subject: Subject, operation: Operation): Finding {
  const { rule, range, message, severity = 'warning', fails, advice, shownBy, story, choices } = reported
  const fix = provedFix(reported, subject, operation)
  return {
    id: rule.id,
    operation,
    title: rule.title,
    severity,
    message,
    lesson: [rule.lesson, fails && documented[operation].guide.failure, advice].filter(Boolean).join(' '),
    range,
    ...(fix && { fix }),
    ...(!fix && choices?.length && { choices }),
    ...(story && { story }),
    // The call in the panes is before the user already.
    ...(shownBy &&
      (shownBy.origin !== 'call' || shownBy.isOnlyInCases) && {
        provokedBy: samplesOf(shownBy),
        provocation: shownBy.name,
      }),
  }
}
