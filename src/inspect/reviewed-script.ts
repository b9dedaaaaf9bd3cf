import type { StoredFleet } from '../fleet/stored.ts'
import type { Operation } from '../karmada/operations.ts'
import type { Args, RunOptions } from '../karmada/types.ts'
import type { Path } from '../kube/json.ts'
import { groupBy } from '../text/collections.ts'
import type { Unchecked } from '../text/diagnostic.ts'
import type { Range } from '../text/positions.ts'
import { Recording } from './evidence/recording.ts'
import type { Runner } from './fixes/prove.ts'
import { Budget } from './search/budget.ts'
import { type Exploration, explore } from './search/explore.ts'
import type { Input, Trial } from './search/input.ts'
import type { Subject } from './search/subject.ts'
import type { Source } from './source/source.ts'

/** For all laws together. An ordinary script needs a fraction of it. */
const STEPS = 12_000_000
const MAX_GIVEN = 8
const MAX_PASSING = 40

/** What a law is given: one script, the runs of the search, and the means to make more. */
export class ReviewedScript {
  readonly subject: Subject
  readonly source: Source
  readonly operation: Operation
  /** The user's own, from the Fleet tab. */
  readonly fleet: StoredFleet | undefined
  readonly budget: Budget
  /** What a law could not look at. */
  readonly notChecked: Unchecked[] = []
  #passing?: Trial[]

  constructor(subject: Subject, source: Source, fleet?: StoredFleet) {
    this.fleet = fleet
    this.subject = subject
    this.source = source
    this.operation = source.operation
    this.budget = new Budget(STEPS, subject.release)
  }

  get exploration(): Exploration {
    return explore(this.subject, this.operation)
  }

  /** Inputs on which the script answers: some of the user's, then one for each course that it can take. */
  get passing(): Trial[] {
    this.#passing ??= choosePassing(this.exploration)
    return this.#passing
  }

  /** Those of them that the search did not change: the user's, and well objects with all that is read. */
  get starts(): Trial[] {
    const unchanged = this.passing.filter(({ parent }) => !parent)
    // If the script fails on every well object, the nearest on which it answers stands in.
    return unchanged.length > 0 ? unchanged : this.passing.slice(0, 1)
  }

  readonly run: Runner = (args, options) => this.budget.run(this.operation, this.source.text, args, options)

  /** Runs an input that a law made. The name is a noun phrase: "an object without status". */
  trial(name: string, args: Args, options?: RunOptions): Trial {
    return { name, origin: 'generated', args, run: this.run(args, options) }
  }

  record({ args }: Pick<Input, 'args'>): Recording {
    return new Recording(this.source, this.run, args)
  }

  /** The write that put a path into the first result, or else the `return`. */
  blame(input: Pick<Input, 'args'>, path: Readonly<Path>): Range {
    const recording = this.record(input)
    return this.source.rangeFor(recording.writeOf(path)?.node ?? recording.exit)
  }
}

function choosePassing({ trials, distinct }: Exploration): Trial[] {
  const answers = ({ run }: Trial): boolean => !run.error
  const given = distinct.filter((trial) => answers(trial) && trial.origin !== 'generated')
  const courses = groupBy(given, ({ run }) => `${run.trace?.reached}`).map(([first]) => first)
  const wellObjects = trials.filter(
    (trial) => answers(trial) && trial.origin === 'generated' && !trial.parent,
  )
  const found = distinct.filter((trial) => answers(trial) && trial.parent)
  return [
    ...[...new Set([...courses, ...given])].slice(0, MAX_GIVEN),
    ...[...wellObjects, ...found].slice(0, MAX_PASSING),
  ]
}
