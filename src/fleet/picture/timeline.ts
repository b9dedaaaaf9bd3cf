import { isSameJson } from '../../kube/json.ts'
import { generationOf, without } from '../../kube/objects.ts'
import { toYaml } from '../../kube/to-yaml.ts'
import {
  causesOf,
  type FleetCause,
  failureSign,
  notAppliedSign,
  overrideSign,
  type Sign,
  unscheduledSign,
} from '../cause.ts'
import { callsIn, type Moment } from '../control-plane/state.ts'
import type { Scene } from '../stories/play.ts'
import { type Picture, pictureOf } from './picture.ts'

/** What the Fleet tab shows of one step. */
export interface SceneReport {
  picture: Picture
  /** Where the fleet is stuck. */
  causes: FleetCause[]
  /** Why the step changed nothing. */
  refused?: string
  /** The status or the patch that Rulepad made up for the step, as YAML. */
  generated?: string
}

export function signsIn(moment: Moment): Sign[] {
  const failures = callsIn(moment).flatMap(({ call, cluster }) => failureSign(call, cluster))
  const unapplied = [...moment.clusters].flatMap(([name, { work, calls }]) => {
    const isExplained = calls.Retain?.error ?? calls.Retain?.memberDenial ?? calls.ReviseReplica?.memberDenial
    return work && !work.applied && !isExplained ? notAppliedSign(name, work.appliedMessage) : []
  })
  const overrides = [...moment.clusters].flatMap(([name, { history }]) => overrideSign(history, name))
  const { unschedulable, leftOut } = moment.binding?.schedule ?? {}
  return [
    ...(unschedulable ? [unscheduledSign(unschedulable, leftOut)] : []),
    ...failures,
    ...overrides,
    ...unapplied,
  ]
}

export function reportOn(scenes: Scene[], index: number, names: string[]): SceneReport {
  const { step, generated, moment } = scenes[index] as Scene
  const before = scenes[index - 1]?.moment ?? { ...moment, clusters: new Map() }
  const picture = pictureOf(moment, before, index, names)
  for (const { name, changes } of step?.kind === 'editMember' ? picture.clusters : []) {
    const [old, object] = [before, moment].map(({ clusters }) => clusters.get(name)?.object)
    if (!old || !object || generationOf(old) === generationOf(object)) continue
    if (isSameJson(without(old, ['metadata']), without(object, ['metadata'])))
      changes.unshift('the edit was undone')
  }
  return {
    picture,
    causes: causesOf(signsIn(moment)),
    refused: moment.refused,
    generated: generated === undefined ? undefined : toYaml(generated),
  }
}
