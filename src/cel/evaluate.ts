import type { Program } from './compile.ts'
import { notCheckedReason } from './problems.ts'
import type { Frame } from './runtime/loops.ts'
import { Abort, type Effort, resetMeter, spentCost } from './runtime/meter.ts'
import { CelError, type Value } from './runtime/values.ts'

/** `cost` is in the server's run-time units. */
export type Evaluation = { cost: number } & (
  | { status: 'value'; value: Value }
  | { status: 'error'; message: string; missingKey?: string }
  | { status: 'not-checked'; reason: string }
)

/** `variables` gives the values in the environment's order. Converting them is metered too. */
export function evaluate(program: Program, variables: () => Frame, effort?: Effort): Evaluation {
  resetMeter(effort)
  try {
    const value = program.run(variables())
    const cost = spentCost()
    return value instanceof CelError
      ? { status: 'error', message: value.message, missingKey: value.missingKey, cost }
      : { status: 'value', value, cost }
  } catch (error) {
    const cost = spentCost()
    if (error instanceof Abort) return { status: 'error', message: error.message, cost }
    return { status: 'not-checked', reason: notCheckedReason(error), cost }
  }
}
