// The calls that a customization gets on a control plane, for the laws that only show there.
import type { Context } from '../../karmada/context.ts'
import type { JsonObject } from '../../kube/json.ts'
import { OutOfSteps } from '../control-plane/caller.ts'
import { evenRouting } from '../control-plane/routing.ts'
import { callsIn, type FleetCall } from '../control-plane/state.ts'
import { defaultFleet, type StoredFleet, type StoryName } from '../stored.ts'
import { play } from '../stories/play.ts'
import { Stage, samplesIn } from '../stories/stage.ts'
import { stepsOf } from '../stories/stories.ts'

/** Steps are counted, so that an endless script costs little and the answer is the same on any machine. */
const limits = { totalSteps: 25_000_000, maxSteps: 1_000_000 }

/** Two clusters show what three would. The scale story has every operation in it. */
const scale: StoredFleet = { ...defaultFleet, story: 'scale' }

/** Where the Fleet tab shows a finding. Without a `name`, it is in the user's own steps. */
export interface StoryPlace {
  name?: StoryName
  step: number
  componentGate: boolean
}

export interface StoryCall extends FleetCall {
  story: StoryPlace
  cluster?: string
  /** False if the template was made up, so that only what holds for any object counts. */
  isOfSample: boolean
  /** Whether the members have reported a status by then. */
  isSettled: boolean
}

/** Plays the usual stories, and the user's own from its first typed step. `generate` stands in for a sample. */
export async function playStories(
  context: Context,
  own: StoredFleet | undefined,
  generate: () => JsonObject,
): Promise<{ calls: StoryCall[]; stopped?: string }> {
  const { draft, installed, bundled, crd, release } = context
  const given = samplesIn(context)
  const installation = { customizations: [draft, ...installed], bundled, crd, release, gates: [] }
  const stage = await Stage.load(installation, given ?? { observed: generate() }, limits)
  const { caller } = stage.loaded.controllers
  const calls: StoryCall[] = []
  let stopped: string | undefined

  function collect(fleet: StoredFleet, firstStep = 0): void {
    const played = play(stage, fleet, fleet === own ? undefined : evenRouting(['member1', 'member2']))
    stopped ??= 'error' in played ? played.error : played.stopped
    const name = typeof fleet.story === 'string' ? fleet.story : undefined
    for (const [step, { moment }] of ('error' in played ? [] : played.scenes).entries()) {
      const story = { name, step, componentGate: fleet.componentGate }
      const isSettled = !name || (name === 'scale' && stage.hasStatus && step % 2 === 1)
      for (const { call, cluster } of step < firstStep ? [] : callsIn(moment)) {
        if (call.step === step && call.source === 'customization' && call.customization === draft.name)
          calls.push({ ...call, cluster, story, isSettled, isOfSample: given !== undefined })
      }
    }
  }

  try {
    collect(scale)
    if (caller.chain.sourceOf('InterpretComponent') !== 'none')
      collect({ ...scale, componentGate: true, story: 'rollout' })
    const firstTyped = own ? stepsOf(own).findIndex(({ yaml }) => yaml !== undefined) : -1
    if (own && given && firstTyped >= 0) collect(own, firstTyped + 1)
  } catch (error) {
    if (!(error instanceof OutOfSteps)) throw error
    stopped ??= error.message
  }
  return { calls, stopped: stopped ?? (caller.hasTimedOut ? 'a script did not end.' : undefined) }
}
