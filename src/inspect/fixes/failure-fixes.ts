import type { Operation } from '../../karmada/operations.ts'
import type { Args, Run } from '../../karmada/types.ts'
import { rangeAt } from '../../lua/syntax/positions.ts'
import type { Fix } from '../../text/diagnostic.ts'
import { applyEdits, type TextEdit } from '../../text/edits.ts'
import { counted } from '../../text/words.ts'
import { Budget } from '../search/budget.ts'
import type { Subject } from '../search/subject.ts'
import { type Source, sourceOf } from '../source/source.ts'
import { failsOnNil, nilSuspect } from './culprit.ts'
import { defaultFixes, nilFixes, returnFixes } from './nil-fixes.ts'

const MAX_FURTHER_DEFAULTS = 24
const STEPS = 1_000_000

/** One edit, from the first character that differs to the last. */
function editBetween(before: string, after: string): TextEdit {
  const shorter = Math.min(before.length, after.length)
  let [head, tail] = [0, 0]
  while (head < shorter && before[head] === after[head]) head++
  while (tail < shorter - head && before.at(-1 - tail) === after.at(-1 - tail)) tail++
  return { range: rangeAt(before, head, before.length - tail), text: after.slice(head, after.length - tail) }
}

/** An object without status may trip over each field in turn, so a fix goes on until the script answers. */
function completed(source: Source, first: Fix, args: Args, budget: Budget): Fix | undefined {
  const { operation } = source
  let text = applyEdits(source.text, first.edits)
  for (let count = 0; count <= MAX_FURTHER_DEFAULTS; count++) {
    const { error } = budget.run(operation, text, args)
    if (!error && count === 0) return first
    if (!error) {
      const title = `${first.title}, and give ${counted(count, 'more value')} a default`
      return { title, edits: [editBetween(source.text, text)] }
    }
    const current = failsOnNil(error) ? sourceOf(text, operation) : undefined
    const suspect = current && nilSuspect(current, error, args)
    const [next] = current && suspect ? defaultFixes(current, suspect) : []
    if (!next) break
    text = applyEdits(text, next.edits)
  }
  return undefined
}

/** Edits that may make a script answer where a run failed on a nil, the best first. They are not yet proved. */
export function* fixesForFailure(
  subject: Subject,
  operation: Operation,
  { args, run }: { args: Args; run: Run },
): Generator<Fix> {
  const source = subject.sources[operation]
  const { error } = run
  if (!source || !error) return
  if (error.stage === 'rejected') return yield* returnFixes(source, source.returnOn(error.line))
  const suspect = failsOnNil(error) ? nilSuspect(source, error, args) : undefined
  const budget = new Budget(STEPS, subject.release)
  for (const fix of suspect ? nilFixes(source, suspect) : []) {
    const whole = budget.attempt(() => completed(source, fix, args, budget))
    if (whole) yield whole
  }
}
