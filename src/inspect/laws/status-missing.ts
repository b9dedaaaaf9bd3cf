// Finds a script that fails on an object without a status, or that calls such an object healthy.
// Every object starts that way. A failing InterpretHealth gives Unknown, which failover never acts on.
//
//   return obj.status.phase == "Serving"
import type { Run } from '../../karmada/types.ts'
import { getIn, type JsonObject } from '../../kube/json.ts'
import { emptyStatus } from '../../resource/members.ts'
import { soundsUnwell } from '../../resource/vocabulary.ts'
import { groupBy } from '../../text/collections.ts'
import { failuresLacking, violationFor } from '../evidence/failures.ts'
import { placesRead } from '../evidence/places-read.ts'
import { unhealthyWhileEmpty, unhealthyWithoutStatus } from '../fixes/nil-fixes.ts'
import type { ReviewedScript } from '../reviewed-script.ts'
import type { Law, Violation } from '../rule.ts'
import type { Trial } from '../search/input.ts'
import { changed } from '../search/places.ts'

const MAX_SPECS = 16

export const statusMissing: Law = {
  id: 'status-missing',
  title: 'Status may be missing',
  lesson: 'Every object starts without a status, and is healthy only on positive evidence.',
  *check(script) {
    for (const failure of failuresLacking(script, 'status')) yield violationFor(script, failure)
    if (script.operation !== 'InterpretHealth') return
    const answering = [...script.passing, ...script.exploration.trials].filter(
      ({ run }) => !run.error && readsStatus(run, 1),
    )
    const ofEachSpec = groupBy(answering, ({ args }) => JSON.stringify(args.observed?.spec)).map(
      ([first]) => first,
    )
    for (const trial of ofEachSpec.filter((each) => !isAtRest(script, each)).slice(0, MAX_SPECS)) {
      const [first] = healthyFromTheStart(script, trial)
      if (first) return yield first
    }
  },
}

const readsStatus = ({ reads = [] }: Run, depth: number): boolean =>
  reads.some(({ path }) => path[0] === 'status' && path.length >= depth)

/** Nothing has to start for an object that is paused or scaled to zero. */
const isAtRest = (script: ReviewedScript, trial: Trial): boolean =>
  placesRead(script, trial).some(
    ({ path, value }) =>
      path[0] === 'spec' && (value === 0 || (value === true && soundsUnwell(String(path.at(-1))))),
  )

function* healthyFromTheStart(script: ReviewedScript, { args, parent }: Trial): Generator<Violation> {
  const { source, subject } = script
  const least = emptyStatus(subject.kind)
  const withStatus = (name: string, status: typeof least): Trial =>
    script.trial(name, changed(args, 'observed', ['status'], status), { recordReads: true })
  const empty = least && withStatus('an object with an empty status', least)
  // This answer comes from the spec, on a branch that never gets to the fields of the status.
  if (empty && !readsStatus(empty.run, 2) && source.flow.inputs.observed.at(['status'])?.children.size) return

  const isOptional = subject.kind.root.child('status').presence !== 'always'
  const trials = [isOptional ? withStatus('an object without status', undefined) : undefined, empty]
  const trial = trials.find((each) => each?.run.results?.healthy === true)
  if (!trial) return
  // Under some specs, such as a Service without a load balancer, no status makes a difference.
  const isHealthyWith = ({ status }: JsonObject): boolean =>
    script.run(changed(args, 'observed', ['status'], status)).results?.healthy === true
  const unhealthy = script.exploration.distinct.filter(({ run }) => run.results?.healthy === false)
  if (parent && unhealthy.every((each) => isHealthyWith(each.args.observed ?? {}))) return
  yield {
    range: source.rangeFor(source.returnOn(trial.run.returnLine)),
    message: `This answers true for ${trial.name}, although nothing has started.`,
    cause: 'healthy from the start',
    shownBy: trial,
    fixes: () => [...unhealthyWithoutStatus(source), ...unhealthyWhileEmpty(source)],
    isBroken: (run, input) =>
      Object.keys(getIn(input.args.observed, ['status']) ?? {}).length === 0 &&
      [input, empty ?? input].some((each) => run(each.args).results?.healthy === true),
  }
}
