// One run, as plain data that can leave the Worker.

/** A table, as its index in `Recording.tables`. Any other value is spelled as in a script. */
export type Shown = number | string

export interface Write {
  /** As it follows the table in a script: `.name`, `[1]` or `["any text"]`. */
  key: string
  value: Shown
  /** The first step at which the field has this value. */
  from: number
  /** Absent for what came with the input. */
  by?: StepPlace
}

/** A step, and the line in its statement. */
export interface StepPlace {
  step: number
  line: number
}

export interface Binding {
  name: string
  /** Tells variables of one name apart. */
  id: number
  isUpvalue: boolean
}

/** The state just before a statement runs, or at the end of the run. */
export interface Step {
  line: number
  /** The function that is running, and how many calls are beneath it. */
  name: string
  depth: number
  /** The steps that called this function, and that came before in this call of it. */
  caller?: number
  previous?: number
  bindings: readonly Binding[]
  values: Shown[]
  /** The function's loops around the line, outermost first. */
  loops: { line: number; pass: number }[]
}

/** The first read of a field of an input. */
export interface InputRead extends StepPlace {
  /** Starts with the script's name for the input. */
  path: string
  value: Shown
}

export interface Recording {
  /** The last one is the return or the failure. */
  steps: Step[]
  /** The first step of the entry function. Those before it are of the top level. */
  entry: number
  /** All that was written to each table. The first holds the globals that the script set. */
  tables: Write[][]
  /** Absent after an error. */
  returned?: Shown[]
  reads: InputRead[]
  /** Whether steps are missing before the last one. */
  cut: boolean
}

export type Stride = 'into' | 'over' | 'out' | 'breakpoint'

/** The next step to stop at, forwards or backwards, or else the end of the recording. */
export function stepFrom(
  { steps }: Recording,
  at: number,
  direction: 1 | -1,
  stride: Stride,
  breakpoints: readonly number[] = [],
): number {
  const depth = steps[at]?.depth ?? 0
  const stops = (step: Step): boolean =>
    stride === 'breakpoint'
      ? breakpoints.includes(step.line)
      : stride === 'into' || step.depth < depth + (stride === 'over' ? 1 : 0)
  let index = at + direction
  for (let step = steps[index]; step && !stops(step); step = steps[index]) index += direction
  return Math.max(0, Math.min(index, steps.length - 1))
}

/** The steps at which the running functions stand, innermost first. */
export function callStack({ steps }: Recording, at: number): number[] {
  const stack: number[] = []
  for (let index: number | undefined = at; index !== undefined; index = steps[index]?.caller)
    stack.push(index)
  return stack
}
