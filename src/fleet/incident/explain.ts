import type { Layers } from '../../karmada/chain/chain.ts'
import { positionInFile, toDraft } from '../../karmada/customization/read.ts'
import type { Draft } from '../../karmada/model.ts'
import { operationNames } from '../../karmada/operations.ts'
import { targetMismatch } from '../../karmada/target.ts'
import { stepsPerSecond } from '../../lua/meter.ts'
import { describeObject } from '../../policy/dependencies.ts'
import type { TextFile, Unchecked } from '../../text/diagnostic.ts'
import { unfinished, type Verdict, verdictOf } from '../../text/verdict.ts'
import { counted } from '../../text/words.ts'
import { causesOf, type FleetCause } from '../cause.ts'
import type { Moment } from '../control-plane/state.ts'
import { afterMending } from './mending.ts'
import { type Evidence, type IncidentReading, readIncident } from './read.ts'
import { momentOf, replayWith } from './run.ts'

const STEPS_PER_TEMPLATE = 10 * stepsPerSecond

export interface IncidentOptions extends Omit<Layers, 'customizations'> {
  /** The customization being edited. It takes the place of the given one of its name, or serves if none is given. */
  edited?: Draft
  /** For all templates together. Absent: each has its own allowance, however many there are. */
  totalSteps?: number
}

export interface Explanation {
  /** `Kind/namespace/name`. */
  template: string
  /** The most telling first. */
  causes: FleetCause[]
  /** The failures of the given scripts that those in the editor no longer have. */
  mended: string[]
  notes: string[]
  notChecked: Unchecked[]
  /** The fleet as the objects show it, with the calls made again. */
  moment: Moment
  /** The same once Karmada has retried what was mended. */
  recovered?: Moment
}

export interface Incident extends Pick<IncidentReading, 'errors' | 'notChecked'> {
  /** Those with a cause first. */
  explanations: Explanation[]
  customizations: Draft[]
}

const serves = ({ target }: Draft, { identity }: Evidence): boolean => !targetMismatch(target, identity)

async function explainOne(
  evidence: Evidence,
  reading: IncidentReading,
  options: IncidentOptions,
): Promise<Explanation & { spent: number }> {
  const { edited } = options
  const given = reading.customizations.filter((draft) => serves(draft, evidence))
  const replaced = given.find(({ name }) => name === edited?.name)
  const isChanged = operationNames.some(
    (operation) => edited?.scripts[operation] !== replaced?.scripts[operation],
  )
  const own =
    edited && serves(edited, evidence) && isChanged && (replaced || given.length === 0) ? edited : undefined
  const customizations = own ? [own, ...given.filter((draft) => draft !== replaced)] : given
  const { totalSteps = STEPS_PER_TEMPLATE } = options
  const isTried = Boolean(own && replaced)
  const run = await replayWith(evidence, reading, {
    ...options,
    customizations,
    totalSteps,
    recovers: isTried,
  })
  const original = isTried
    ? await replayWith(evidence, reading, { ...options, customizations: given, totalSteps, recovers: false })
    : run
  const { replay, notChecked } = run
  const { signs, ...mending } = afterMending(run, original)
  if (own && mending.mended.length === 0) {
    replay.notes.add(
      replaced
        ? 'The scripts are those in the editor, which differ from the given ones.'
        : 'No customization was given, so the scripts are those in the editor.',
    )
  }

  const located = (cause: FleetCause): FleetCause => {
    const { operation, line, range } = cause
    const source = given.find((draft) => draft.name === cause.customization && customizations.includes(draft))
    if (!source || !operation || line === undefined) return cause
    return {
      ...cause,
      file: { path: source.path, ...positionInFile(source, operation, range?.start ?? { line, column: 1 }) },
    }
  }
  return {
    template: describeObject(evidence.identity),
    causes: causesOf(signs).map(located),
    ...mending,
    notes: [...replay.notes],
    notChecked,
    moment: momentOf(replay, replay.stored),
    spent: replay.controllers.caller.spent,
  }
}

/** Rebuilds a fleet from what kubectl printed, runs the scripts again, and says where it is stuck. */
export async function explainIncident(files: TextFile[], options: IncidentOptions = {}): Promise<Incident> {
  const reading = readIncident(files, options.release)
  const { evidence, errors, notChecked } = reading
  // `kubectl get works -A` prints those of every template, so the narrower objects say which ones are meant.
  const narrow = evidence.filter(({ template, binding, members }) => template || binding || members.size > 0)
  const meant = narrow.length > 0 ? narrow : evidence
  if (meant.length < evidence.length) {
    const message = `The Works of ${counted(evidence.length - meant.length, 'other template')} were passed over, since nothing else about them was given.`
    notChecked.push({ id: 'other-works', message })
  }

  const explanations: Explanation[] = []
  let left = options.totalSteps ?? Number.POSITIVE_INFINITY
  for (const each of meant) {
    if (left <= 0) break
    const { spent, ...explanation } = await explainOne(each, reading, {
      ...options,
      totalSteps: Math.min(left, STEPS_PER_TEMPLATE),
    })
    explanations.push(explanation)
    left -= spent
  }
  if (explanations.length < meant.length)
    notChecked.push(
      unfinished(
        `Only ${explanations.length} of the ${meant.length} templates were replayed here. \`rulepad explain\` replays them all.`,
      ),
    )
  return {
    explanations: explanations.sort((a, b) => Math.sign(b.causes.length) - Math.sign(a.causes.length)),
    customizations: reading.customizations.map(toDraft),
    errors,
    notChecked,
  }
}

/** Every cause counts as an error here, since each one is an answer to what is wrong. */
export const incidentVerdict = (
  { errors, notChecked }: Pick<Incident, 'errors' | 'notChecked'>,
  explanations: Pick<Explanation, 'causes' | 'notChecked'>[],
): Verdict =>
  verdictOf(
    {
      findings: [
        ...errors,
        ...explanations.flatMap(({ causes }) => causes.map(() => ({ severity: 'error' as const }))),
      ],
      notChecked: [...notChecked, ...explanations.flatMap((each) => each.notChecked)],
    },
    'No cause was found',
  )
