import { readSamples } from '../karmada/inputs/samples.ts'
import { operations } from '../karmada/operations.ts'
import { parse } from '../lua/syntax/parse.ts'
import { catalog, type FindingId } from './catalog.ts'
import type { Check, Inspection, Sighting } from './check.ts'
import { byPosition, type Finding, type Report } from './finding.ts'
import { Budget, FIX_WORK, PROBE_WORK } from './probing/budget.ts'
import { Lab } from './probing/lab.ts'
import { samplesOf } from './probing/samples.ts'
import { silencesIn } from './silence.ts'
import { Source } from './source/source.ts'

type NamedSighting = Sighting & { id: FindingId }

/** Lints a script and, if it succeeds on its samples, reruns it on the inputs that a control plane would pass. */
export function inspectScript(inspection: Inspection): Report {
  const { operation, script, samples } = inspection
  const budget = new Budget(PROBE_WORK)
  const sightings: NamedSighting[] = []
  const collect = (look: (check: Check) => Iterable<Sighting> | undefined): void => {
    for (const id of Object.keys(catalog) as FindingId[]) {
      budget.attempt(() => {
        for (const problem of look(catalog[id].check) ?? []) sightings.push({ ...problem, id })
      })
    }
  }

  collect((check) => check.scan?.(inspection))
  const isSilenced = silencesIn(script)
  const isAudible = ({ id, range }: NamedSighting): boolean => !isSilenced(id, range.start.line)
  // If the text is not what its author meant, anything else found in it would be an echo of that.
  const parsed = script.trim() === '' || sightings.some(isAudible) ? undefined : parse(script).script
  const source = parsed && new Source(parsed, operation)
  if (source) collect((check) => check.lint?.(source, inspection))
  const { args } = readSamples(operation, samples)
  const lab = source && args && budget.attempt(() => new Lab(source, args, budget))
  if (lab) collect((check) => (lab.given.run.error ? check.review?.(lab) : check.probe?.(lab, inspection)))
  const stoppedEarly = budget.exceeded
  budget.topUp(FIX_WORK)

  const toFinding = (sighting: NamedSighting): Finding => {
    const { id, range, message, fails, certain, doubtful, advice, trial, fix: proveFix } = sighting
    const { title, consequence } = catalog[id]
    const failure = fails && operations[operation].guide.failure
    const fix = proveFix && budget.attempt(proveFix)
    return {
      id,
      title,
      severity: certain ? 'error' : doubtful ? 'info' : 'warning',
      message: [message, failure, consequence, advice].filter(Boolean).join(' '),
      range,
      ...(fix && { fix }),
      ...(trial && args && { provokedBy: samplesOf(trial.args, args, samples), provocation: trial.name }),
    }
  }
  return { findings: onePerCause(sightings).filter(isAudible).map(toFinding).sort(byPosition), stoppedEarly }
}

function onePerCause(sightings: NamedSighting[]): NamedSighting[] {
  const kept = new Map<string, NamedSighting>()
  for (const sighting of sightings) {
    const cause = sighting.cause ?? JSON.stringify([sighting.id, sighting.range])
    const earlier = kept.get(cause)
    if (!earlier || (earlier.givesWay && !sighting.givesWay)) kept.set(cause, sighting)
    // A lint keeps its words and gains the input with which a probe ran into it.
    else {
      earlier.trial ??= sighting.trial
      earlier.certain ||= sighting.certain
    }
  }
  return [...kept.values()]
}
