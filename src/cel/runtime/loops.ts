import { goTypeOf } from '../library/conversions.ts'
import type { Expr } from '../syntax/tree.ts'
import { EntryMap, ListValue, MapValue } from './collections.ts'
import { work } from './meter.ts'
import { CelError, type Result, type Value } from './values.ts'

/** The values of all variables, by slot. */
export type Frame = Result[]

export type Run = (frame: Frame) => Result

interface Loop {
  accumulator: number
  variables: number[]
  range: Run
  init: Run
  condition: Run
  step: Run
  result: Run
  /** The kind of the node that the accumulator starts as. */
  builds: Expr['kind']
}

function notARange(value: Value, variableCount: number): CelError {
  const goType = goTypeOf(value)
  return new CelError(
    variableCount === 2
      ? `unsupported comprehension range type: ${goType}`
      : `got '${goType}', expected iterable type`,
  )
}

export function runLoop(loop: Loop, frame: Frame): Result {
  const range = loop.range(frame)
  if (range instanceof CelError) return range
  if (!(range instanceof ListValue || range instanceof MapValue))
    return notARange(range, loop.variables.length)

  const init = loop.init(frame)
  // A constant `[]` or `{}` is shared between runs, and the steps change the accumulator in place.
  frame[loop.accumulator] =
    loop.builds === 'list' ? new ListValue([]) : loop.builds === 'map' ? new EntryMap() : init
  const [first = 0, second] = loop.variables
  const elements = range instanceof ListValue ? range.items : range.keys()
  for (let index = 0; index < elements.length; index++) {
    const element = elements[index] ?? null
    if (second === undefined) frame[first] = element
    else {
      frame[first] = range instanceof ListValue ? BigInt(index) : element
      frame[second] = range instanceof ListValue ? element : (range.find(element as Value) ?? null)
    }
    work(1)
    if (loop.condition(frame) === false) break
    frame[loop.accumulator] = loop.step(frame)
  }
  return loop.result(frame)
}
