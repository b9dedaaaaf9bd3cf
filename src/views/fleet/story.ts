import { defaultFleet } from '../../fleet/stored.ts'
import { type Played, play } from '../../fleet/stories/play.ts'
import { resourcesOf, routingOf } from '../../fleet/stories/policies.ts'
import { type SampleObjects, Stage, samplesIn } from '../../fleet/stories/stage.ts'
import type { Context } from '../../karmada/context.ts'
import { readObject } from '../../karmada/inputs/object.ts'
import { stepsPerSecond } from '../../lua/meter.ts'
import { describeObject } from '../../policy/dependencies.ts'
import { dividesByRoom } from '../../policy/model.ts'
import type { Resources } from '../../policy/resources.ts'
import { isSpread } from '../../policy/scheduler/spread.ts'
import { type Diagnostic, describeDiagnostic, isError, type Unchecked } from '../../text/diagnostic.ts'
import { listed } from '../../text/words.ts'
import { type KarmadaWorkspace, samplesFor } from '../../workspace/workspace.ts'
import { contextOf } from '../karmada/context.ts'
import { reviewPolicies } from '../policies/review.ts'

/** With one last call of a second, this stays well inside the page's watchdog. */
export const TOTAL_STEPS = 2.5 * stepsPerSecond
/** The story itself shows a script that fails or never ends, so judging the policies need not wait for it. */
const STEPS_PER_JUDGED_CALL = 50_000

export interface PlayedStory extends Played {
  clusters: string[]
  /** Which object the template is, as a sentence. Absent: the desired object on screen. */
  origin?: string
  notChecked: Unchecked[]
}

/** What is wrong in the pane of policies, whether or not the story could be played. */
export interface Judged {
  diagnostics: Diagnostic[]
}

/** The desired object on screen comes first. */
async function samplesOf(
  workspace: KarmadaWorkspace,
  context: Context,
): Promise<{ samples: SampleObjects; origin?: string }> {
  const { desired: onScreen } = samplesFor(workspace, workspace.operation)
  const calls = context.calls.toSorted(
    (a, b) => Number(b.samples.desired === onScreen) - Number(a.samples.desired === onScreen),
  )
  const samples = samplesIn({ ...context, calls })
  const source = calls.find(({ args }) => args.desired)
  if (!samples) {
    const observed = await (await import('../../inspect/search/suggest.ts')).sampleObject(context)
    return {
      samples: { observed },
      origin: 'There is no sample of the target’s kind, so the template is generated from the scripts.',
    }
  }
  if (!source) return { samples, origin: 'The template is made from the observed object.' }
  if (source.samples.desired === onScreen) return { samples }
  return {
    samples,
    origin: `The template is the desired object of another sample or a test case of ${source.operation}.`,
  }
}

/** A selector that misses the one template is no fault here: a pasted repository has policies for many. */
async function judgePolicies(
  resources: Resources,
  stage: Stage,
  context: Context,
): Promise<Judged & { notChecked: Unchecked[] }> {
  const { draft, installed, bundled, release } = context
  const object = stage.template
  const { findings, notChecked } = await reviewPolicies(
    { ...resources, templates: [{ key: describeObject(object), object }] },
    { customizations: [draft, ...installed], bundled, release, maxSteps: STEPS_PER_JUDGED_CALL },
  )
  const unused = [
    ...resources.templates.map(({ key }) => key),
    ...resources.customizations.map(({ name }) => name),
  ]
  if (unused.length > 0)
    notChecked.push({
      id: 'document-unused',
      message: `Only policies and Clusters are used here, and not ${listed(unused, 3)}.`,
    })
  return {
    diagnostics: [
      ...resources.diagnostics,
      ...findings.filter(({ id }) => id !== 'selects-nothing' && id !== 'policy-stalled'),
    ],
    notChecked: notChecked.filter(
      ({ id }) => !['tie', 'script-not-run', 'dependencies-fail', 'older-release'].includes(id),
    ),
  }
}

/** The first step at which Karmada would start from the earlier shares. */
function reschedulingGap({ scenes }: Played): Unchecked[] {
  const bindings = scenes.map(({ moment }) => moment.binding)
  const step = bindings.findIndex((binding, index) => {
    const before = bindings[index - 1]
    const isAgain =
      binding &&
      before &&
      (binding.replicas !== before.replicas || binding.candidates.length !== before.candidates.length)
    return (
      isAgain &&
      (dividesByRoom(binding.placement) || isSpread(binding.placement) || binding.placement.clusterAffinities)
    )
  })
  const message = `Rescheduling under dynamic weights, spread constraints or affinity groups is not recorded. From step ${step} on, the shares are those of a first scheduling, while Karmada starts from the earlier ones.`
  return step < 0 ? [] : [{ id: 'rescheduling', message }]
}

/** The Fleet tab's story, on the workspace's scripts, samples and policies. */
export async function playWorkspace(
  workspace: KarmadaWorkspace,
): Promise<(PlayedStory | { error: string }) & Partial<Judged>> {
  for (const input of ['desired', 'observed'] as const) {
    const problem = readObject(samplesFor(workspace, workspace.operation)[input]).diagnostics.find(isError)
    if (problem) return { error: `The ${input} object cannot be read: ${describeDiagnostic(problem)}` }
  }
  const context = contextOf(workspace)
  const { draft, installed, release } = context
  if (!draft.target.kind) return { error: 'The customization needs a target, or an object to start from.' }
  const { samples, origin } = await samplesOf(workspace, context)
  const installation = { ...context, customizations: [draft, ...installed], gates: [] }
  const stage = await Stage.load(installation, samples, { totalSteps: TOTAL_STEPS })
  const { fleet = defaultFleet } = workspace
  const resources = resourcesOf(fleet, stage.template, release)
  const { diagnostics, notChecked } = await judgePolicies(resources, stage, context)
  const played = play(stage, fleet, routingOf(resources, stage.template))
  if ('error' in played) return { ...played, diagnostics }
  const { crdError } = stage.loaded
  if (crdError) notChecked.push({ id: 'crd-unused', message: crdError })
  return {
    ...played,
    origin,
    diagnostics,
    clusters: resources.clusters.map(({ name }) => name),
    notChecked: [...notChecked, ...reschedulingGap(played), ...stage.loaded.notChecked()],
  }
}
