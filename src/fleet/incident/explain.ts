import type { Layers } from '../../karmada/chain/chain.ts'
import { positionInFile, toDraft } from '../../karmada/customization/read.ts'
import type { Draft } from '../../karmada/model.ts'
import { operationNames } from '../../karmada/operations.ts'
import { targetMismatch } from '../../karmada/target.ts'
import type { JsonObject } from '../../kube/json.ts'
import { textAt } from '../../kube/json.ts'
import { describeObject } from '../../policy/dependencies.ts'
import { prefer } from '../../text/collections.ts'
import type { TextFile, Unchecked } from '../../text/diagnostic.ts'
import type { Position } from '../../text/positions.ts'
import { listed } from '../../text/words.ts'
import { causesOf, type FleetCause, notAppliedSign } from '../cause.ts'
import { OutOfTime } from '../control-plane/caller.ts'
import { loadControllers } from '../control-plane/load.ts'
import type { Cluster, Moment } from '../control-plane/state.ts'
import { replayDownward } from './downward.ts'
import { type Evidence, type IncidentReading, inFile, readIncident } from './read.ts'
import { Replay } from './replay.ts'
import { storedStateOf } from './stored-state.ts'
import { replayUpward } from './upward.ts'

const MAX_TEMPLATES = 50
/** For all templates together, which stays inside the Worker's watchdog. */
const BUDGET_MS = 3000

export interface IncidentOptions extends Omit<Layers, 'customizations'> {
  /** The customization being edited. It takes the place of the given one of its name, or serves if none is given. */
  edited?: Draft
}

export interface Explanation {
  /** `Kind/namespace/name`. */
  template: string
  /** The most telling first. `file` is where the line is, if the script came from a file. */
  causes: (FleetCause & { file?: { path: string } & Position })[]
  notes: string[]
  notChecked: Unchecked[]
  /** The fleet as the objects show it, with the calls made again. */
  moment: Moment
}

export interface Incident extends Pick<IncidentReading, 'errors'> {
  /** Those with a cause first. */
  explanations: Explanation[]
  customizations: Draft[]
  notChecked: Unchecked[]
}

const serves = ({ target }: Draft, { identity }: Evidence): boolean => !targetMismatch(target, identity)

/** `kubectl get works -A` prints those of every template, so the narrower objects say which ones are meant. */
const meant = (evidence: Evidence[], drafts: Draft[]): readonly Evidence[] =>
  prefer(
    evidence,
    (each) => drafts.some((draft) => serves(draft, each)),
    ({ binding, works, members }) => binding || works.size + members.size > 0,
    ({ template, members }) => template || members.size > 0,
    ({ binding }) => binding,
  )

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

function momentOf({ stored, evidence, calls, clusterCalls }: Replay): Moment {
  const { template, binding, works } = stored
  const names = [...new Set([...works.keys(), ...evidence.members.keys(), ...clusterCalls.keys()])].sort()
  const clusterOf = (name: string): [string, Cluster] => {
    const work = works.get(name)
    const calls = clusterCalls.get(name) ?? {}
    return [
      name,
      { work: work && { ...work, manifest: work.manifest ?? {} }, object: evidence.members.get(name), calls },
    ]
  }
  const placement = binding?.placement ?? { type: 'Duplicated', clusters: names }
  const dependencies = { references: [], objects: [], clusters: [] }
  return { template, placement, binding, clusters: new Map(names.map(clusterOf)), dependencies, calls }
}

async function explainOne(
  evidence: Evidence,
  reading: IncidentReading,
  { edited, ...layers }: IncidentOptions,
  budget: number,
): Promise<Explanation> {
  const given = reading.customizations.filter((draft) => serves(draft, evidence))
  const replaced = given.find(({ name }) => name === edited?.name)
  const own = edited && serves(edited, evidence) && (replaced || given.length === 0) ? edited : undefined
  const customizations = own ? [own, ...given.filter((draft) => draft !== replaced)] : given
  const stored = storedStateOf(evidence)
  const isCrd = (crd: JsonObject): boolean => textAt(crd, 'spec', 'names', 'kind') === stored.template.kind
  const crd = reading.crds
    .filter(isCrd)
    .map((each) => JSON.stringify(each))
    .join('\n---\n')
  const loaded = await loadControllers({ ...layers, customizations, crd, gates: [] }, stored.template, {
    budget,
  })

  const replay = new Replay(loaded.controllers, evidence, stored)
  const notChecked = missingParts(replay)
  if (loaded.crdError) notChecked.push({ id: 'crd-unused', message: loaded.crdError })
  if (own && operationNames.some((operation) => own.scripts[operation] !== replaced?.scripts[operation])) {
    replay.notes.add(
      replaced
        ? 'The scripts are those in the editor, which differ from the given ones.'
        : 'No customization was given, so the scripts are those in the editor.',
    )
  }
  const { chain } = loaded.controllers.caller
  const hasRules = operationNames.some(
    (operation) => !['default', 'none'].includes(chain.sourceOf(operation)),
  )
  if (customizations.length === 0) {
    const message = `No customization for ${stored.template.kind} was given, so ${hasRules ? 'Karmada’s own rules were taken to apply' : 'no script was run'}.`
    notChecked.push({ id: 'no-customization', message })
  }
  try {
    if (hasRules) for (const direction of [replayDownward, replayUpward]) direction(replay)
    else
      for (const [name, work] of stored.works)
        if (!work.applied) replay.signs.push(notAppliedSign(name, work.appliedMessage))
  } catch (error) {
    if (!(error instanceof OutOfTime)) throw error
    notChecked.push({ id: 'out-of-time', message: `The replay stopped early. ${error.message}` })
  }

  const located = (cause: FleetCause): Explanation['causes'][number] => {
    const { operation, line, range } = cause
    const source = given.find((draft) => draft.name === cause.customization && customizations.includes(draft))
    if (!source || !operation || line === undefined) return cause
    const position = positionInFile(source, operation, range?.start ?? { line, column: 1 })
    return { ...cause, file: { path: source.origin.path, ...inFile(source.origin, position) } }
  }
  return {
    template: describeObject(evidence.identity),
    causes: causesOf(replay.signs).map(located),
    notes: [...replay.notes],
    notChecked: [...notChecked, ...loaded.notChecked()],
    moment: momentOf(replay),
  }
}

/** Rebuilds a fleet from what kubectl printed, runs the scripts again, and says where it is stuck. */
export async function explainIncident(files: TextFile[], options: IncidentOptions = {}): Promise<Incident> {
  const reading = readIncident(files)
  const all = meant(reading.evidence, reading.customizations)
  const templates = all.slice(0, MAX_TEMPLATES)
  const explanations: Explanation[] = []
  const deadline = performance.now() + BUDGET_MS
  for (const evidence of templates) {
    const budget = Math.ceil(deadline - performance.now())
    if (budget <= 0) break
    explanations.push(await explainOne(evidence, reading, options, budget))
  }
  const message = `Only ${explanations.length} of the ${all.length} templates were replayed. Give fewer at a time.`
  return {
    explanations: explanations.sort((a, b) => Math.sign(b.causes.length) - Math.sign(a.causes.length)),
    customizations: reading.customizations.map(toDraft),
    errors: reading.errors,
    notChecked: explanations.length < all.length ? [{ id: 'too-many-templates', message }] : [],
  }
}
