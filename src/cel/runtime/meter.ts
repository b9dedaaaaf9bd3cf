// One evaluation runs at a time and to its end, so the meter is the module's own state.
import { NotChecked } from '../problems.ts'

const COST_LIMIT = 1_000_000

/** The server charges 1 for some calls that walk a whole value. Steps count that work too, so that all runs end soon. */
const STEP_LIMIT = 20_000_000

/** Thrown to end an evaluation with an error that `||` and `&&` cannot overlook. */
export class Abort extends Error {}

let cost = 0
let shared: Effort = { steps: 0 }

/** The steps taken so far by evaluations that share the limit, such as those of one object. */
export interface Effort {
  steps: number
}

export function resetMeter(effort: Effort = { steps: 0 }): void {
  cost = 0
  shared = effort
}

export const isSpent = ({ steps }: Effort): boolean => steps > STEP_LIMIT

export const spentCost = (): number => cost

/** Adds the server's run-time cost units. */
export function charge(units: number): void {
  cost += units
  if (cost > COST_LIMIT) throw new Abort('operation cancelled: actual cost limit exceeded')
}

/** Counts elements visited or built. */
export function work(count: number): void {
  shared.steps += count
  if (isSpent(shared)) throw new NotChecked('it takes more than Rulepad’s limit of 20 million steps')
}

/** Counts characters or bytes scanned or built, which are quicker than elements. */
export const workOnText = (length: number): void => work(length / 8)
