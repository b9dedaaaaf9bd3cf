import type { Answer, ChainError } from '../karmada/chain/answer.ts'
import { has } from '../karmada/releases.ts'
import { isObject, type JsonObject } from '../kube/json.ts'
import { mapAt, patched } from '../kube/objects.ts'
import { type Assignment, isWorkload, type Placement, strategyOf, type Workload } from './model.ts'
import { type DivideOptions, divide } from './scheduler/divide.ts'

/** What a binding says of a template. */
export interface Scheduled extends Workload {
  placement: Placement
  clusters: Assignment[]
}

/** The template with one cluster's share. */
export interface Revision<Call extends Answer = Answer> {
  /** Of ReviseReplica. Absent: Karmada does not ask it. */
  call?: Call
  /** Absent when ReviseReplica failed. */
  object?: JsonObject
}

/** Rulepad could not make the call, which is no failure of Karmada's. */
export const isUnanswered = ({ kind, stage }: ChainError): boolean =>
  kind === 'not-imported' || stage === 'declined'

export function workloadIn({ results }: Answer): Workload {
  const { replica = 0, requires } = results ?? {}
  return {
    replicas: Number(replica),
    replicaRequirements: isObject(requires) ? requires : null,
    components: null,
  }
}

function isRevised(binding: Scheduled, release?: string): boolean {
  const isDividedOnly = has(release, 'revisesOnlyDivided') && !has(release, 'revisesDuplicated')
  if (isDividedOnly && strategyOf(binding.placement) === 'duplicated') return false
  return has(release, 'revisesEveryWorkload') ? isWorkload(binding) : binding.replicas > 0
}

/** One for each of the binding's clusters, in their order. Those with equal shares share one. */
export function revise<Call extends Answer>(
  template: JsonObject,
  binding: Scheduled,
  reviseTo: (replicas: number) => Call,
  options: DivideOptions,
): Revision<Call>[] {
  const { completions } = mapAt(template, 'spec')
  const isSplit =
    template.kind === 'Job' && binding.replicas > 0 && strategyOf(binding.placement) !== 'duplicated'
  const weights = binding.clusters.map(({ name, replicas }) => ({ name, weight: replicas }))
  const split = isSplit && typeof completions === 'number' ? divide(completions, weights, options).shares : []

  const revisionFor = (replicas: number, completions: number | undefined): Revision<Call> => {
    const call = isRevised(binding, options.release) ? reviseTo(replicas) : undefined
    if (call?.error) return { call }
    const object = (call?.results?.revised as JsonObject | undefined) ?? template
    return { call, object: completions === undefined ? object : patched(object, { spec: { completions } }) }
  }
  const known = new Map<string, Revision<Call>>()
  return binding.clusters.map(({ name, replicas }) => {
    const completions = split.find((share) => share.name === name)?.replicas
    const revision = known.get(`${replicas} ${completions}`) ?? revisionFor(replicas, completions)
    known.set(`${replicas} ${completions}`, revision)
    return revision
  })
}
