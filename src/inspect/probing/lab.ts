import { type InputName, inputsOf, type Operation } from '../../karmada/operations.ts'
import type { Args, Run, RunOptions } from '../../karmada/types.ts'
import type { Path } from '../../kube/json.ts'
import type { Fix } from '../../text/diagnostic.ts'
import { applyEdits } from '../../text/edits.ts'
import type { Seed } from '../generate/explore.ts'
import type { Kind } from '../generate/kind.ts'
import type { Source } from '../source/source.ts'
import { type Budget, PER_COMPILED_CHARACTER } from './budget.ts'
import { sameOutcome } from './difference.ts'
import { type InputPlace, placesBelow, rootOf } from './inputs.ts'

/** One run of the script. */
export interface ProbeRun {
  /** The input, as a noun phrase: "an object without status". */
  name: string
  args: Args
  run: Run
}

/** Runs a script, perhaps an edited one, on an input. */
export type Runner = (args: Args, options?: RunOptions) => Run

/** What the labs of one script share. */
export interface Notebook {
  /** Every seed and every probe so far. */
  trials: ProbeRun[]
  done: Set<string>
  /** Whether the script is judged on one call, where a failure on that call is the caller's to report. */
  isAlone: boolean
}

/** Reruns one script on changed copies of one input, within a budget. */
export class Lab {
  readonly source: Source
  readonly operation: Operation
  readonly kind: Kind
  /** The input that the probes start from. */
  readonly given: Seed
  readonly notebook: Notebook
  readonly #budget: Budget
  readonly #reads: Set<string>

  constructor(source: Source, kind: Kind, given: Seed, budget: Budget, notebook: Notebook) {
    this.source = source
    this.operation = source.operation
    this.kind = kind
    this.given = given
    this.notebook = notebook
    this.#budget = budget
    this.#reads = new Set(given.run.reads?.map(({ input, path }) => JSON.stringify([input, ...path])))
    notebook.trials.push(given)
  }

  /** Whether some of the input is guessed, so that a wrong type is no fault of the script. */
  get isGuess(): boolean {
    return this.given.origin === 'generated'
  }

  /** True only the first time that any lab of the script asks. */
  isFirst(...task: unknown[]): boolean {
    const { done } = this.notebook
    return done.size < done.add(JSON.stringify(task)).size
  }

  readonly run: Runner = (args, options) => this.#budget.run(this.operation, this.source.text, args, options)

  probe(name: string, args: Args, options?: RunOptions): ProbeRun {
    const trial = { name, args, run: this.run(args, options) }
    this.notebook.trials.push(trial)
    return trial
  }

  /** Whether the script looked at a place in the input. Changing any other cannot alter its course. */
  wasRead(input: InputName, path: Readonly<Path>): boolean {
    return this.#reads.has(JSON.stringify([input, ...path]))
  }

  /** The values in the input that the script looked at, each before its children. */
  placesRead(): InputPlace[] {
    const wasRead = ({ input, path }: InputPlace): boolean => this.wasRead(input, path)
    return inputsOf(this.operation).flatMap((input) =>
      [...placesBelow(rootOf(this.given.args, input), wasRead)].filter(wasRead),
    )
  }

  runnerFor(script: string): Runner {
    if (this.isFirst('compile', script)) this.#budget.reserve(PER_COMPILED_CHARACTER * script.length)
    return (args, options) => this.#budget.run(this.operation, script, args, options)
  }

  /** The first fix that cures a problem. */
  firstCure(fixes: Iterable<Fix>, cures: (run: Runner, script: string) => boolean): Fix | undefined {
    for (const fix of fixes) {
      const script = applyEdits(this.source.text, fix.edits)
      if (cures(this.runnerFor(script), script)) return fix
    }
    return undefined
  }

  /** The first fix that cures a problem and leaves the result on the starting input, if it has one, as it is. */
  firstSafeCure(fixes: Iterable<Fix>, cures: (run: Runner, script: string) => boolean): Fix | undefined {
    const { args, run: before } = this.given
    return this.firstCure(
      fixes,
      (run, script) => (!!before.error || sameOutcome(run(args), before)) && cures(run, script),
    )
  }
}
