// One small example for each changed behaviour.
import type { Operation } from '../../karmada/operations.ts'
import { groupBy } from '../../text/collections.ts'
import { type Input, startOf, changesIn as stepsIn } from '../search/input.ts'
import { shrinkInput } from '../search/shrink-input.ts'
import type { Subject } from '../search/subject.ts'
import { type Change, changesIn } from './changes.ts'
import type { PairedCall } from './pair.ts'

const MAX_EXAMPLES = 12

export interface Example extends PairedCall {
  /** The changes that no earlier example shows. */
  changes: Change[]
  /** The user's input that it was cut down from, unless it is made up. */
  from?: Input
}

interface Finder {
  subject: Subject
  operation: Operation
  /** Both give nothing once the steps for shrinking are spent. */
  run(input: Input): PairedCall
  attempt<T>(work: () => T): T | undefined
}

const isGiven = ({ input }: PairedCall): boolean => input.origin !== 'generated'

/** The user's own inputs come first. `left` has the changes that there was no room for. */
export function examplesOf(
  calls: PairedCall[],
  { subject, operation, run, attempt }: Finder,
): { examples: Example[]; left: Change[] } {
  const ordered = calls.toSorted(
    (a, b) => Number(isGiven(b)) - Number(isGiven(a)) || stepsIn(a.input).length - stepsIn(b.input).length,
  )
  const all = ordered.flatMap((call) => changesIn(operation, call).map((change) => ({ call, change })))
  const firsts = groupBy(all, ({ change }) => change.key).map(([first]) => first)
  // Every field and direction gets an example before any gets a second.
  const leading = groupBy(firsts, ({ change }) => `${change.field} ${change.direction}`).map(
    ([first]) => first,
  )
  const shown = new Set<string>()
  const examples: Example[] = []
  for (const { call, change } of new Set([
    ...firsts.filter((each) => isGiven(each.call)),
    ...leading,
    ...firsts,
  ])) {
    if (shown.has(change.key) || examples.length === MAX_EXAMPLES) continue
    // An input keeps all the news that it brought, so that one example tells what belongs together.
    const news = changesIn(operation, call).filter(({ key }) => !shown.has(key))
    const keepsNews = (input: Input): boolean => {
      const keys = changesIn(operation, run(input)).map(({ key }) => key)
      return news.every(({ key }) => keys.includes(key))
    }
    const small = attempt(() => run(shrinkInput(subject, operation, call.input, keepsNews))) ?? call
    for (const { key } of news) shown.add(key)
    examples.push({ ...small, changes: news, from: isGiven(call) ? startOf(call.input) : undefined })
  }
  const told = examples.flatMap(({ changes }) => changes)
  const isTold = ({ field, direction }: Change): boolean =>
    told.some((each) => each.field === field && each.direction === direction)
  return { examples, left: leading.map(({ change }) => change).filter((change) => !isTold(change)) }
}
