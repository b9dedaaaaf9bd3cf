import type { Layers } from '../../karmada/chain/chain.ts'
import { positionInFile, toDraft } from '../../karmada/customization/read.ts'
import type { Draft } from '../../karmada/model.ts'
import { operationNames } from '../../karmada/operations.ts'
import { targetMismatch } from '../../karmada/target.ts'
import { stepsPerSecond } from '../../lua/meter.ts'
import { defines, describeObject } from '../../policy/dependencies.ts'
import type { TextFile, Unchecked } from '../../text/diagnostic.ts'
import { unfinished, type Verdict, verdictOf } from '../../text/verdict.ts'
import { counted, listed } from '../../text/words.ts'
import { causesOf, type FleetCause, notAppliedSign, type Sign } from '../cause.ts'
import { OutOfSteps } from '../control-plane/caller.ts'
import { loadControllers } from '../control-plane/load.ts'
import { evenRouting } from '../control-plane/routing.ts'
import type { Cluster, Moment } from '../control-plane/state.ts'
import { replayDownward } from './downward.ts'
import { replayOverrides, replayPolicies } from './policies.ts'
import { type Evidence, type IncidentReading, readIncident } from './read.ts'
import { Replay } from './replay.ts'
import { type StoredState, storedStateOf } from './stored-state.ts'
import { recover, replayUpward } from './upward.ts'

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

function missingParts({ evidence, stored }: Replay): Unchecked[] {
  const { template, binding, members } = evidence
  const clusters = [
    ...new Set([...(stored.binding?.clusters.map(({ name }) => name) ?? []), ...stored.works.keys()]),
  ]
  const noWork = clusters.filter((name) => !evidence.works.has(name))
  const noObject = clusters.filter((name) => !members.has(name))
  const gaps = {
    'no-template': !template && 'The template was not given, so its count and its status were not compared.',
    'no-binding':
      !binding && 'The binding was not given, so the shares and the template’s status were not compared.',
    'no-work':
      noWork.length > 0 &&
      `No Work was given for ${listed(noWork, 3)}, so what was sent there was not compared.`,
    'no-member':
      (noObject.length > 0 || members.size === 0) &&
      `No object was given from ${listed(noObject, 3) || 'a member'}, so Retain, ReflectStatus and InterpretHealth did not run there.`,
  }
  return Object.entries(gaps).flatMap(([id, message]) => (message ? [{ id, message }] : []))
}

function momentOf(
  { evidence, calls, clusterCalls }: Replay,
  { template, binding, works }: StoredState,
): Moment {
  const names = [...new Set([...works.keys(), ...evidence.members.keys(), ...clusterCalls.keys()])].sort()
  const clusterOf = (name: string): [string, Cluster] => {
    const work = works.get(name)
    const calls = clusterCalls.get(name) ?? {}
    return [
      name,
      { work: work && { ...work, manifest: work.manifest ?? {} }, object: evidence.members.get(name), calls },
    ]
  }
  const dependencies = { references: [], objects: [], clusters: [] }
  return {
    template,
    routing: evenRouting([]),
    binding,
    clusters: new Map(names.map(clusterOf)),
    dependencies,
    calls,
  }
}

type Run = Awaited<ReturnType<typeof replayWith>>

async function replayWith(
  customizations: Draft[],
  evidence: Evidence,
  reading: IncidentReading,
  options: IncidentOptions,
) {
  const { bundled, release, totalSteps = STEPS_PER_TEMPLATE } = options
  const stored = storedStateOf(evidence)
  const crd = reading.crds
    .filter((each) => defines(each, stored.template))
    .map((each) => JSON.stringify(each))
    .join('\n---\n')
  const loaded = await loadControllers(
    { bundled, release, customizations, crd, gates: [] },
    stored.template,
    { totalSteps },
  )
  const replay = new Replay(loaded.controllers, evidence, stored, reading.resources)
  const notChecked = missingParts(replay)
  if (loaded.crdError) notChecked.push({ id: 'crd-unused', message: loaded.crdError })
  const { chain } = loaded.controllers.caller
  const hasRules = operationNames.some(
    (operation) => !['default', 'none'].includes(chain.sourceOf(operation)),
  )
  if (customizations.length === 0) {
    const message = `No customization for ${stored.template.kind} was given, so ${hasRules ? 'Karmada’s own rules were taken to apply' : 'no script was run'}.`
    notChecked.push({ id: 'no-customization', message })
  }
  let recovery: Partial<StoredState> | undefined
  try {
    replayPolicies(replay)
    if (hasRules) for (const direction of [replayDownward, replayUpward]) direction(replay)
    else replayWithoutScripts(replay)
    if (options.edited) recovery = recover(replay)
  } catch (error) {
    if (!(error instanceof OutOfSteps)) throw error
    notChecked.push(unfinished(`The replay stopped early. ${error.message}`))
  }
  for (const [id, message] of replay.notChecked) notChecked.push({ id, message })
  return { replay, recovery, notChecked: [...notChecked, ...loaded.notChecked()] }
}

function replayWithoutScripts(replay: Replay): void {
  const { template, binding, works } = replay.stored
  for (const { name, replicas } of binding?.clusters ?? []) replayOverrides(replay, template, name, replicas)
  for (const [name, work] of works)
    if (!work.applied) replay.signs.push(notAppliedSign(name, work.appliedMessage))
}

const isFailure = ({ kind }: Sign): boolean => kind === 'fails' || kind === 'refused'

/** Karmada retries every call that failed but InterpretHealth, so what it left behind catches up by itself. */
function afterMending(
  { replay, recovery }: Run,
  before: Run,
): Pick<Explanation, 'mended' | 'recovered'> & { signs: Sign[] } {
  const { signs, stored } = replay
  const stillFails = ({ call }: Sign): boolean =>
    signs.some((sign) => isFailure(sign) && sign.call?.operation === call?.operation)
  const gone = recovery ? before.replay.signs.filter((sign) => isFailure(sign) && !stillFails(sign)) : []
  const retried = gone.filter(({ call }) => call?.operation !== 'InterpretHealth')
  const mended = causesOf(gone).map(({ message }) => message)
  if (retried.length === 0) return { mended, signs }
  replay.notes.add(
    'Karmada retries a call that failed. The diagram shows the status that it will then store.',
  )
  const catchesUp = ({ kind, cluster }: Sign): boolean =>
    kind === 'stale' ||
    (kind === 'not-applied' &&
      retried.some((sign) => sign.cluster === cluster && sign.call?.operation === 'Retain'))
  return {
    mended,
    signs: signs.filter((sign) => !catchesUp(sign)),
    recovered: momentOf(replay, { ...stored, ...recovery }),
  }
}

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
  const run = await replayWith(customizations, evidence, reading, { ...options, edited: own })
  const original =
    own && replaced ? await replayWith(given, evidence, reading, { ...options, edited: undefined }) : run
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
