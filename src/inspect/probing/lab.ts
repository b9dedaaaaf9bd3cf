import { type InputName, inputsOf, type Operation } from '../../karmada/operations.ts'
import type { Args, Run, RunOptions } from '../../karmada/types.ts'
import type { Path } from '../../kube/json.ts'
import type { Fix } from '../../text/diagnostic.ts'
import { applyEdits } from '../../text/edits.ts'
import type { Source } from '../source/source.ts'
import { type Budget, NOW, PER_COMPILED_CHARACTER } from './budget.ts'
import { sameOutcome } from './difference.ts'
import { type Place, placesBelow, rootOf } from './inputs.ts'

/** One run of the script. */
export interface ProbeRun {
  /** The input, as a noun phrase: "an object without status". */
  name: string
  args: Args
  run: Run
}

/** Runs a script, perhaps an edited one, on an input. */
export type Runner = (args: Args, options?: RunOptions) => Run

/** Reruns one script, within a budget. Unless told otherwise: in a fresh VM, with sorted keys and a frozen clock. */
export class Lab {
  readonly source: Source
  readonly operation: Operation
  readonly now = NOW
  /** The run on the user's own input. */
  readonly given: ProbeRun
  /** Every probe so far. */
  readonly trials: ProbeRun[] = []
  readonly #budget: Budget
  readonly #reads: Set<string>

  constructor(source: Source, args: Args, budget: Budget) {
    this.source = source
    this.operation = source.operation
    this.#budget = budget
    this.given = { name: 'this input', args, run: this.run(args, { recordReads: true }) }
    this.#reads = new Set(this.given.run.reads?.map(({ input, path }) => JSON.stringify([input, ...path])))
  }

  readonly run: Runner = (args, options) => this.#run(this.source.text, args, options)

  probe(name: string, args: Args): ProbeRun {
    const trial = { name, args, run: this.run(args) }
    this.trials.push(trial)
    return trial
  }

  /** Whether the script looked at a place in the user's input. Changing any other cannot alter its course. */
  wasRead(input: InputName, path: Readonly<Path>): boolean {
    return this.#reads.has(JSON.stringify([input, ...path]))
  }

  /** The values in the user's input that the script looked at, each before its children. */
  placesRead(): Place[] {
    const wasRead = ({ input, path }: Place): boolean => this.wasRead(input, path)
    return inputsOf(this.operation).flatMap((input) =>
      [...placesBelow(rootOf(this.given.args, input), wasRead)].filter(wasRead),
    )
  }

  runnerFor(script: string): Runner {
    this.#budget.reserve(PER_COMPILED_CHARACTER * script.length)
    return (args, options) => this.#run(script, args, options)
  }

  /** The first fix that cures a problem. */
  firstCure(fixes: Iterable<Fix>, cures: (run: Runner, script: string) => boolean): Fix | undefined {
    for (const fix of fixes) {
      const script = applyEdits(this.source.text, fix.edits)
      if (cures(this.runnerFor(script), script)) return fix
    }
    return undefined
  }

  /** The first fix that cures a problem and leaves the result on the user's own input as it is. */
  firstSafeCure(fixes: Iterable<Fix>, cures: (run: Runner, script: string) => boolean): Fix | undefined {
    return this.firstCure(
      fixes,
      (run, script) => sameOutcome(run(this.given.args), this.given.run) && cures(run, script),
    )
  }

  #run(script: string, args: Args, options: RunOptions | undefined): Run {
    return this.#budget.run(this.operation, script, args, options)
  }
}
