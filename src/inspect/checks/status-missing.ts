import { objectInputsOf } from '../../karmada/inputs/arguments.ts'
import type { Check } from '../check.ts'
import { failureOf } from '../probing/failure.ts'
import { changed, valueIn } from '../probing/inputs.ts'
import { unhealthyWithoutStatus } from '../probing/nil-fixes.ts'

export const statusMissing: Check = {
  *probe(lab) {
    const { source, operation, given } = lab
    const inputs = objectInputsOf(operation)
    const withStatus = inputs.filter((input) => valueIn(given.args, input, ['status']) !== undefined)
    const args = withStatus.reduce((rest, input) => changed(rest, input, ['status'], undefined), given.args)
    const trial = lab.probe('an object without status', args)
    yield* failureOf(lab, trial)

    if (trial.run.results?.healthy === true && lab.wasRead('observed', ['status'])) {
      yield {
        range: source.rangeFor(source.returnOn(trial.run.returnLine)),
        message:
          'An object without status counts as healthy, although nothing has started. Answer true only on positive evidence.',
        trial,
        fix: () =>
          lab.firstCure([unhealthyWithoutStatus(source)], (run) => run(args).results?.healthy === false),
      }
    }
  },
}
