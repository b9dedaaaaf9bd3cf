import { objectInputsOf } from '../../karmada/inputs/arguments.ts'
import type { Run } from '../../karmada/types.ts'
import type { Check, Sighting } from '../check.ts'
import { emptyStatus } from '../generate/variations.ts'
import { soundsUnwell } from '../generate/words.ts'
import { failureFrom } from '../probing/absence.ts'
import { failureOf } from '../probing/failure.ts'
import { changed, valueIn } from '../probing/inputs.ts'
import type { Lab, ProbeRun } from '../probing/lab.ts'
import { unhealthyWithoutStatus } from '../probing/nil-fixes.ts'
import { guard } from '../source/edits.ts'

export const statusMissing: Check = {
  review: (lab) => failureFrom(lab, 'status'),

  *probe(lab) {
    const { operation, given, kind } = lab
    // Karmada strips the status of Retain's desired object, even where the API server always sets one.
    const inputs = objectInputsOf(operation).filter(
      (input) =>
        kind.root.child('status').presence !== 'always' || (operation === 'Retain' && input === 'desired'),
    )
    if (!objectInputsOf(operation).some((input) => lab.wasRead(input, ['status']))) return
    const withStatus = inputs.filter((input) => valueIn(given.args, input, ['status']) !== undefined)
    const args = withStatus.reduce((rest, input) => changed(rest, input, ['status'], undefined), given.args)
    const trials = inputs.length > 0 ? [lab.probe('an object without status', args)] : []
    for (const trial of trials) yield* failureOf(lab, trial)
    if (operation === 'InterpretHealth' && !isAtRest(lab)) yield* healthyFromTheStart(lab, trials)
  },
}

/** Nothing has to start for an object that is paused or scaled to zero. */
const isAtRest = (lab: Lab): boolean =>
  lab
    .placesRead()
    .some(
      ({ path, value }) =>
        path[0] === 'spec' && (value === 0 || (value === true && soundsUnwell(String(path.at(-1))))),
    )

function* healthyFromTheStart(lab: Lab, withoutStatus: ProbeRun[]): Generator<Sighting> {
  const { source, given, kind } = lab
  const status = emptyStatus(kind)
  const empty =
    status &&
    lab.probe('an object with an empty status', changed(given.args, 'observed', ['status'], status), {
      recordReads: true,
    })
  const looksInside = ({ reads = [] }: Run): boolean =>
    reads.some(({ path }) => path[0] === 'status' && path.length > 1)
  // This answer comes from the spec, on a branch that never gets to the fields of the status.
  if (empty && !looksInside(empty.run) && source.flow.inputs.observed.children.get('status')?.children.size)
    return

  const trial = [...withoutStatus, ...(empty ? [empty] : [])].find(({ run }) => run.results?.healthy === true)
  if (!trial) return
  const own = `${source.parameterName(0)}.status`
  const untilFilled = guard(
    source,
    'Answer false while the status is empty',
    `${own} == nil or next(${own}) == nil`,
    'false',
  )
  yield {
    range: source.rangeFor(source.returnOn(trial.run.returnLine)),
    message: `This answers true for ${trial.name}, although nothing has started.`,
    cause: 'healthy from the start',
    trial,
    fix: () =>
      lab.firstCure([unhealthyWithoutStatus(source), untilFilled], (run) =>
        [trial, empty ?? trial].every(({ args }) => run(args).results?.healthy !== true),
      ),
  }
}
