import type { Context, Examination, ScriptFinding } from '../../karmada/context.ts'
import { targetOf } from '../../karmada/target.ts'
import type { JsonObject } from '../../kube/json.ts'
import { nativeScope } from '../../kube/native-kinds.ts'
import { mapAt, namespaceOf } from '../../kube/objects.ts'
import { OutOfSteps } from '../control-plane/caller.ts'
import { evenRouting } from '../control-plane/routing.ts'
import { callsIn, type FleetCall } from '../control-plane/state.ts'
import { placeWriting } from '../script-place.ts'
import { defaultFleet, type StoredFleet } from '../stored.ts'
import { play } from '../stories/play.ts'
import { type SampleObjects, Stage, samplesIn } from '../stories/stage.ts'
import { stepsOf } from '../stories/stories.ts'
import { failure, otherNamespace, refusal, replicaMismatch, scaledToZero } from './faults.ts'
import { type Fault, findingAt, type StoryFinding, type StoryFindingId, type StoryPlace } from './finding.ts'

/** Steps are counted, so that an endless script costs little and the answer is the same on any machine. */
const limits = { totalSteps: 25_000_000, maxSteps: 1_000_000 }

/** Two clusters show what three would. The scale story has every operation in it. */
const scale: StoredFleet = { ...defaultFleet, story: 'scale' }

/** The findings on single scripts that already name the same cause. */
const explainedBy: Partial<Record<StoryFindingId, string[]>> = {
  'control-plane-refuses': ['refused-result', 'bad-return', 'field-wiped'],
  'replicas-mismatch': ['wrong-level', 'not-in-schema', 'pruned-field'],
}

type Judge = (call: FleetCall, cluster: string | undefined, step: number) => (Fault | undefined)[]

function neverRun({ draft }: Context, stage: Stage, given: SampleObjects | undefined): StoryFinding[] {
  const { template, loaded } = stage
  const script = draft.scripts.InterpretDependency
  const isDeclared = loaded.schema ? !loaded.schema.namespaced : nativeScope(targetOf(template)) === 'cluster'
  if (!script?.trim() || !(isDeclared || (given && !namespaceOf(template)))) return []
  // People leave the namespace out of a sketch, but a server does not.
  const isStored = Object.values(given ?? {}).some(
    (sample) => mapAt(sample, 'metadata').uid && !namespaceOf(sample),
  )
  const isCertain = isDeclared || isStored || /^Cluster[A-Z]/.test(draft.target.kind)
  const reason = isCertain
    ? `${draft.target.kind} is cluster-scoped`
    : 'The sample has no namespace, as if it were cluster-scoped'
  return [
    {
      id: 'dependencies-never-run',
      severity: isCertain ? 'warning' : 'info',
      operation: 'InterpretDependency',
      message: `${reason}, and Karmada never runs GetDependencies for such a template. Give what it names a policy of its own.`,
      range: placeWriting(script, 'InterpretDependency', []),
      story: { name: 'rollout', step: 0, componentGate: false },
    },
  ]
}

/**
 * The faults that show only on a control plane. `known` are the findings on single scripts, which are not
 * repeated. `generate` makes up an object when there is no sample; only what holds for any object is then reported.
 */
export async function reviewStories(
  context: Context,
  saved: { fleet?: StoredFleet },
  known: readonly Pick<ScriptFinding, 'id' | 'operation' | 'range'>[],
  generate?: () => JsonObject | Promise<JsonObject>,
): Promise<Examination<StoryFinding>> {
  const { draft, installed, bundled, crd, release } = context
  if (!Object.values(draft.scripts).some((script) => script?.trim())) return { findings: [], notChecked: [] }
  const notRun = (reason: string): Examination['notChecked'] => [
    { id: 'fleet-not-run', message: `The fleet’s stories: ${reason}` },
  ]
  const given = samplesIn(context)
  const samples = given ?? (generate && { observed: await generate() })
  if (!samples) return { findings: [], notChecked: notRun('there is no object to use as the template.') }
  const installation = { customizations: [draft, ...installed], bundled, crd, release, gates: [] }
  const stage = await Stage.load(installation, samples, limits)

  const findings = neverRun(context, stage, given)
  const isKnown = ({ id, operation, range }: StoryFinding): boolean =>
    findings.some((other) => other.id === id && other.operation === operation) ||
    known.some(
      (other) =>
        other.operation === operation &&
        (id === 'step-fails'
          ? other.range?.start.line === range?.start.line
          : explainedBy[id]?.includes(other.id)),
    )
  let stopped: string | undefined
  const examine = (fleet: StoredFleet, judge: Judge): void => {
    const played = play(stage, fleet, fleet === saved.fleet ? undefined : evenRouting(['member1', 'member2']))
    stopped ??= 'error' in played ? played.error : played.stopped
    const name = typeof fleet.story === 'string' ? fleet.story : undefined
    for (const [step, { moment }] of ('error' in played ? [] : played.scenes).entries()) {
      const story: StoryPlace = { name, step, componentGate: fleet.componentGate }
      for (const { call, cluster } of callsIn(moment)) {
        if (call.step !== step || call.source !== 'customization' || call.customization !== draft.name)
          continue
        for (const fault of judge(call, cluster, step)) {
          const finding = fault && findingAt(draft, call, story, fault)
          if (finding && !isKnown(finding)) findings.push(finding)
        }
      }
    }
  }

  const everyRun: Judge = (call, _, step) => {
    const refused = refusal(call)
    const [field = 'metadata'] = refused?.path ?? []
    // A status that is refused only until the members have reported does no harm.
    const isSettled = field !== 'status' || (stage.hasStatus && step % 2 === 1)
    const holds = given ? isSettled : field === 'metadata' || field === 'apiVersion'
    return [
      holds ? refused : undefined,
      ...(given ? [replicaMismatch(call, stage), otherNamespace(call)] : []),
    ]
  }
  try {
    examine(scale, everyRun)
    if (stage.loaded.controllers.caller.chain.sourceOf('InterpretComponent') !== 'none') {
      const gated: StoredFleet = { ...scale, componentGate: true, story: 'rollout' }
      examine(gated, (call, cluster) => [scaledToZero(call), ...everyRun(call, cluster, 0)])
    }
    const own = saved.fleet ?? defaultFleet
    const firstTyped = stepsOf(own).findIndex(({ yaml }) => yaml !== undefined)
    if (given && firstTyped >= 0) {
      examine(own, (call, cluster, step) =>
        step > firstTyped ? [failure(call, cluster), refusal(call)] : [],
      )
    }
  } catch (error) {
    if (!(error instanceof OutOfSteps)) throw error
    stopped ??= error.message
  }
  if (stage.loaded.controllers.caller.hasTimedOut) stopped ??= 'a script did not end.'
  return { findings, notChecked: stopped ? notRun(stopped) : [] }
}
