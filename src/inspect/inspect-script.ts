import { objectOf } from '../karmada/inputs/arguments.ts'
import { readSamples } from '../karmada/inputs/samples.ts'
import { noSamples, type Samples } from '../karmada/model.ts'
import { type Operation, operations } from '../karmada/operations.ts'
import { targetOf } from '../karmada/target.ts'
import type { Args } from '../karmada/types.ts'
import type { Schema } from '../kube/schema.ts'
import { type CatalogEntry, catalog } from './catalog.ts'
import type { Check, Sighting } from './check.ts'
import { byPosition, type Finding, type Report } from './finding.ts'
import { type Exploration, explore, givenStarts } from './generate/explore.ts'
import { Kind } from './generate/kind.ts'
import { Budget, FIX_WORK, PER_CHECKED_NODE, PROBE_WORK } from './probing/budget.ts'
import { Lab, type Notebook } from './probing/lab.ts'
import { samplesOf } from './probing/samples.ts'
import { silencesIn } from './silence.ts'

type NamedSighting = Sighting & { id: Finding['id']; lab?: Lab }

export interface ScriptReport extends Report, Pick<Exploration, 'seeds' | 'missed'> {
  /** How many of the user's inputs were left for want of budget. */
  skipped: number
}

/**
 * Lints one of the draft's scripts, and reruns it on the inputs that a control plane would pass. Without a
 * `generated` input, it is judged alone and on the user's inputs only.
 */
export function examineScript(kind: Kind, operation: Operation, generated?: Args): ScriptReport {
  const { draft, release } = kind.context
  const script = draft.scripts[operation] ?? ''
  const budget = new Budget(PROBE_WORK, release)
  const entries = (Object.entries(catalog) as [Finding['id'], CatalogEntry][]).filter(
    ([, { isAcross }]) => generated || !isAcross,
  )
  const sightings: NamedSighting[] = []
  const collect = (look: (check: Check) => Iterable<Sighting> | undefined, lab?: Lab): void => {
    for (const [id, { check }] of entries) {
      budget.attempt(() => {
        for (const sighting of (check && look(check)) ?? []) sightings.push({ ...sighting, id, lab })
      })
    }
  }

  collect((check) => check.scan?.(script, operation, kind))
  const isSilenced = silencesIn(script)
  const isAudible = ({ id, range }: NamedSighting): boolean =>
    ![id, (catalog[id] as CatalogEntry).formerly].some((name) => name && isSilenced(name, range.start.line))
  // If the text is not what its author meant, anything else found in it would be an echo of that.
  const source = sightings.some(isAudible) ? undefined : kind.sources[operation]
  if (source) collect((check) => check.lint?.(source, kind))

  const {
    seeds = [],
    missed = [],
    unrun = 0,
  } = source ? explore(kind, source, givenStarts(kind, source), generated) : {}
  const notebook: Notebook = { trials: [], done: new Set(), isAlone: !generated }
  let skipped = unrun
  for (const seed of seeds) {
    // The checks walk the script once more for each input, which a long one must pay for.
    const lab = budget.attempt(() => {
      budget.reserve(PER_CHECKED_NODE * (source?.nodes.length ?? 0))
      return source && new Lab(source, kind, seed, budget, notebook)
    })
    if (lab) collect((check) => (seed.run.error ? check.review?.(lab) : check.probe?.(lab)), lab)
    if (budget.exceeded && seed.origin !== 'generated') skipped++
  }

  const stoppedEarly =
    budget.exceeded || unrun > 0 || (operation === 'AggregateStatus' && kind.reflections.exceeded)
  budget.topUp(FIX_WORK)
  const findings = onePerCause(sightings)
    .filter(isAudible)
    .map((each) => toFinding(each, operation, budget))
  return { findings: findings.sort(byPosition), stoppedEarly, seeds, missed, skipped }
}

function toFinding(sighting: NamedSighting, operation: Operation, budget: Budget): Finding {
  const { id, range, message, fails, certain, doubtful, advice, lab, fix: proveFix } = sighting
  const { title, lesson } = catalog[id]
  const fix = proveFix && budget.attempt(proveFix)
  const { origin, args = {}, samples } = lab?.given ?? {}
  // The user has their own input already.
  const trial = sighting.trial ?? (origin === 'call' ? undefined : lab?.given)
  return {
    id,
    title,
    severity: certain ? 'error' : doubtful ? 'info' : 'warning',
    message,
    lesson: [lesson, fails && operations[operation].guide.failure, advice].filter(Boolean).join(' '),
    range,
    ...(fix && { fix }),
    ...(trial && {
      provokedBy: samplesOf(trial.args, samples ? args : {}, samples ?? noSamples),
      provocation: trial.name,
    }),
  }
}

function onePerCause(sightings: NamedSighting[]): NamedSighting[] {
  const kept = new Map<string, NamedSighting>()
  for (const sighting of sightings) {
    const cause = sighting.cause ?? JSON.stringify([sighting.id, sighting.range])
    const earlier = kept.get(cause)
    if (!earlier || (earlier.givesWay && !sighting.givesWay)) {
      kept.set(cause, { ...sighting, certain: sighting.certain || earlier?.certain })
      continue
    }
    // A lint keeps its words and gains the input with which a probe ran into it.
    if (!earlier.lab) Object.assign(earlier, { trial: sighting.trial, lab: sighting.lab })
    earlier.certain ||= sighting.certain
  }
  return [...kept.values()]
}

/** One script with one input. */
export interface Inspection {
  operation: Operation
  script: string
  /** If they are blank or cannot be read, only the lints run. */
  samples: Samples
  /** The schema of the target, from its CRD. */
  schema?: Schema
  /** The Karmada minor release, such as `1.12`. Absent: the newest. */
  release?: string
  /** The YAML document of the customization that the script came from. */
  source?: string
}

export function inspectScript({ operation, script, samples, schema, release, source }: Inspection): Report {
  const { args } = readSamples(operation, samples)
  const target = targetOf(objectOf(operation, args ?? {}) ?? {})
  const draft = { name: '', target, scripts: { [operation]: script }, source }
  const calls = args ? [{ operation, samples, args }] : []
  const kind = new Kind({ draft, installed: [], calls, objects: [], crd: '', release }, { schema })
  const { findings, stoppedEarly } = examineScript(kind, operation)
  return { findings, stoppedEarly }
}
