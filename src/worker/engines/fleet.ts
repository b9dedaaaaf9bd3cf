import type { Moment } from '../../fleet/control-plane/state.ts'
import { type Explanation, explainIncident, type Incident } from '../../fleet/incident/explain.ts'
import { type Address, type CallDetail, detailOf } from '../../fleet/picture/detail.ts'
import { type Picture, pictureOf } from '../../fleet/picture/picture.ts'
import { reportOn, type SceneReport, signsIn } from '../../fleet/picture/timeline.ts'
import type { StoredFleet } from '../../fleet/stored.ts'
import { type Played, play } from '../../fleet/stories/play.ts'
import { readPolicy } from '../../fleet/stories/policy.ts'
import { Stage, samplesIn } from '../../fleet/stories/stage.ts'
import { fleetOf } from '../../fleet/stories/stories.ts'
import { readCustomizations } from '../../karmada/customization/read.ts'
import { readObject } from '../../karmada/inputs/object.ts'
import type { Draft } from '../../karmada/model.ts'
import { describeDiagnostic, isError, type Unchecked } from '../../text/diagnostic.ts'
import { contextOf } from '../../views/karmada/context.ts'
import type { KarmadaWorkspace } from '../../workspace/workspace.ts'

/** With one last call of a second, this stays well inside the watchdog. */
const BUDGET_MS = 2500

/** Moving through the steps and opening an arrow must show the calls that were made, so the last answer is kept. */
function remembering<I, O>(answer: (input: I) => O): (input: I) => O {
  let last: { key: string; output: O } | undefined
  return (input) => {
    const key = JSON.stringify(input)
    if (last?.key !== key) last = { key, output: answer(input) }
    return last.output
  }
}

type PlayedStory = Played & { fleet: StoredFleet; notChecked: Unchecked[]; isGenerated: boolean }

const playStory = remembering(
  async (workspace: KarmadaWorkspace): Promise<PlayedStory | { error: string }> => {
    for (const input of ['desired', 'observed'] as const) {
      const problem = readObject(workspace.samples[input]).diagnostics.find(isError)
      if (problem) return { error: `The ${input} object cannot be read: ${describeDiagnostic(problem)}` }
    }
    const context = contextOf(workspace)
    const { draft, installed } = context
    if (!draft.target.kind) return { error: 'The customization needs a target, or an object to start from.' }
    const given = samplesIn(context)
    const samples = given ?? {
      observed: await (await import('../../inspect/generate/generate.ts')).sampleObject(context),
    }
    const installation = { ...context, customizations: [draft, ...installed], gates: [] }
    const stage = await Stage.load(installation, samples, { budget: BUDGET_MS })
    const fleet = fleetOf(workspace, () => stage.replicasOf(stage.template))
    const played = play(stage, fleet)
    if ('error' in played) return played
    const { crdError, notChecked } = stage.loaded
    const unused = crdError ? [{ id: 'crd-unused', message: crdError }] : []
    return { ...played, fleet, notChecked: [...unused, ...notChecked()], isGenerated: !given }
  },
)

export interface StoryRequest {
  workspace: KarmadaWorkspace
  /** 0 is the template's creation. One past the end means the last. */
  step: number
}

export interface StoryReport extends SceneReport, Omit<PlayedStory, 'scenes'> {
  step: number
  /** For each step that was played, whether the fleet is stuck after it. */
  stuck: boolean[]
}

export async function story({
  workspace,
  step: wanted,
}: StoryRequest): Promise<StoryReport | { error: string }> {
  const played = await playStory(workspace)
  if ('error' in played) return played
  const { scenes, ...about } = played
  const step = Math.min(wanted, scenes.length - 1)
  const names = about.fleet.clusters.map(({ name }) => name)
  const stuck = scenes.map(({ moment }) => moment.refused !== undefined || signsIn(moment).length > 0)
  return { ...about, ...reportOn(scenes, step, names), step, stuck }
}

export interface IncidentRequest {
  text: string
  edited: Draft
  bundled?: string
  release?: string
}

const replayIncident = remembering(({ text, edited, bundled = '', release }: IncidentRequest) =>
  explainIncident([{ path: 'a member', text }], {
    edited,
    release,
    bundled: readCustomizations(bundled).customizations,
  }),
)

export type IncidentReport = Omit<Incident, 'explanations'> & {
  explanations: (Omit<Explanation, 'moment'> & { picture: Picture })[]
}

export async function incident(request: IncidentRequest): Promise<IncidentReport> {
  const { explanations, ...about } = await replayIncident(request)
  return {
    ...about,
    explanations: explanations.map(({ moment, ...rest }) => ({
      ...rest,
      picture: pictureOf(moment, moment, 0),
    })),
  }
}

/** The diagram that an address is in. */
export type Shown = { story: StoryRequest } | { incident: IncidentRequest; index: number }

async function momentsOf(shown: Shown): Promise<(Moment | undefined)[]> {
  if ('incident' in shown) return [(await replayIncident(shown.incident)).explanations[shown.index]?.moment]
  const played = await playStory(shown.story.workspace)
  const scenes = 'error' in played ? [] : played.scenes.slice(0, shown.story.step + 1)
  return [scenes.at(-1)?.moment, scenes.at(-2)?.moment]
}

export async function detail({
  shown,
  address,
}: {
  shown: Shown
  address: Address
}): Promise<CallDetail | undefined> {
  const [moment, before] = await momentsOf(shown)
  return moment && detailOf(moment, before ?? moment, address)
}

export const policy = (asked: { text: string; clusters: string[] }): ReturnType<typeof readPolicy> =>
  readPolicy(asked.text, asked.clusters)
