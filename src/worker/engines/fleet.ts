import type { Moment } from '../../fleet/control-plane/state.ts'
import {
  type Explanation,
  explainIncident,
  type Incident,
  incidentVerdict,
} from '../../fleet/incident/explain.ts'
import { type Address, type CallDetail, detailOf } from '../../fleet/picture/detail.ts'
import { type Picture, pictureOf } from '../../fleet/picture/picture.ts'
import { reportOn, type SceneReport, signsIn } from '../../fleet/picture/timeline.ts'
import { readCustomizations } from '../../karmada/customization/read.ts'
import type { Draft } from '../../karmada/model.ts'
import type { Verdict } from '../../text/verdict.ts'
import { type Judged, type PlayedStory, playWorkspace, TOTAL_STEPS } from '../../views/fleet/story.ts'
import type { KarmadaWorkspace } from '../../workspace/workspace.ts'

/** Moving through the steps and opening an arrow must show the calls that were made, so the last answer is kept. */
function remembering<I, O>(answer: (input: I) => O): (input: I) => O {
  let last: { key: string; output: O } | undefined
  return (input) => {
    const key = JSON.stringify(input)
    if (last?.key !== key) last = { key, output: answer(input) }
    return last.output
  }
}

const playStory = remembering(playWorkspace)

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
}: StoryRequest): Promise<(StoryReport | { error: string }) & Partial<Judged>> {
  const played = await playStory(workspace)
  if ('error' in played) return played
  const { scenes, ...about } = played
  const step = Math.min(wanted, scenes.length - 1)
  const stuck = scenes.map(({ moment }) => moment.refused !== undefined || signsIn(moment).length > 0)
  return { ...about, ...reportOn(scenes, step, about.clusters), step, stuck }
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
    totalSteps: TOTAL_STEPS,
    bundled: readCustomizations(bundled).customizations,
  }),
)

export type IncidentReport = Omit<Incident, 'explanations'> & {
  explanations: (Omit<Explanation, 'moment' | 'recovered'> & { picture: Picture })[]
  verdict: Verdict
}

export async function incident(request: IncidentRequest): Promise<IncidentReport> {
  const { explanations, ...about } = await replayIncident(request)
  return {
    ...about,
    verdict: incidentVerdict(about, explanations),
    explanations: explanations.map(({ moment, recovered = moment, ...rest }) => ({
      ...rest,
      picture: pictureOf(recovered, moment, 0),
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
