import { has } from '../../karmada/releases.ts'
import type { Path } from '../../kube/json.ts'
import {
  dividesByRoom,
  type NamedAffinity,
  type Placement,
  type PropagationSpec,
  type SpreadConstraint,
} from '../model.ts'
import { affinityFaults, type Faults, invalid, labelKeyFaults, selectorFaults } from './faults.ts'

const GRACE_PERIOD_SECONDS = 600
const oldPurgeModes = new Map([
  ['Immediately', 'Directly'],
  ['Graciously', 'Gracefully'],
])

/** The defaults of the mutating webhook. It changes `spec`. */
export function completePropagation(spec: PropagationSpec, release?: string): void {
  spec.placement ??= {}
  const { placement, failover: { application } = {} } = spec
  for (const constraint of placement.spreadConstraints ?? []) {
    if (!constraint.spreadByLabel) constraint.spreadByField ??= 'cluster'
    constraint.minGroups ??= 1
  }
  if (placement.replicaScheduling?.replicaSchedulingType === 'Divided')
    placement.replicaScheduling.replicaDivisionPreference ??= 'Weighted'
  const importsService = spec.resourceSelectors?.some(
    ({ apiVersion, kind }) => apiVersion === 'multicluster.x-k8s.io/v1alpha1' && kind === 'ServiceImport',
  )
  if (importsService) spec.propagateDeps = true
  if (application && !has(release, 'refusesOldPurgeModes'))
    application.purgeMode = oldPurgeModes.get(application.purgeMode) ?? application.purgeMode
  if (application?.purgeMode === 'Gracefully') application.gracePeriodSeconds ??= GRACE_PERIOD_SECONDS
  if (!has(release, 'noDefaultTolerations')) {
    for (const key of ['cluster.karmada.io/not-ready', 'cluster.karmada.io/unreachable']) {
      placement.clusterTolerations ??= []
      placement.clusterTolerations.push({ key, operator: 'Exists', effect: 'NoExecute' })
    }
  }
}

function* overflowFaults(path: Path, group: NamedAffinity, placement: Placement): Faults {
  const { overflowAffinities: overflows, affinityName, ...own } = group
  if (!overflows) return
  const only = (detail: string): ReturnType<typeof invalid> =>
    invalid(path, overflows, `overflowAffinities can only be used together with ${detail}`)
  if (!dividesByRoom(placement)) yield only('dynamic weight or aggregated scheduling')
  if (Object.keys(own).length === 0) yield only('the inline ClusterAffinity')
  const names = new Set([affinityName])
  for (const [index, overflow] of overflows.entries()) {
    const name = overflow.affinityName
    const at = [...path, index, 'affinityName']
    yield* labelKeyFaults(at, name)
    if (names.has(name)) {
      const detail =
        "overflow affinity name must be unique and must not duplicate the primary group's affinityName"
      yield invalid(at, name, detail)
    }
    names.add(name)
    yield* affinityFaults([...path, index], overflow)
  }
}

function* groupFaults(path: Path, placement: Placement): Faults {
  const { clusterAffinities: groups = [] } = placement
  const names = new Set<string>()
  for (const [index, group] of groups.entries()) {
    yield* labelKeyFaults([...path, index], group.affinityName)
    if (names.has(group.affinityName))
      yield invalid(path, groups, 'each affinity term in a policy must have a unique name')
    names.add(group.affinityName)
    yield* affinityFaults([...path, index], group)
    yield* overflowFaults([...path, index, 'overflowAffinities'], group, placement)
  }
}

function* spreadFaults(path: Path, constraints: SpreadConstraint[] = []): Faults {
  const fields = new Set<string>()
  for (const [index, constraint] of constraints.entries()) {
    const { spreadByField, spreadByLabel, minGroups, maxGroups = 0 } = constraint
    const details = [
      spreadByField && spreadByLabel && 'spreadByLabel should not co-exist with spreadByField',
      minGroups < 0 && 'minGroups lower than 0 is not allowed',
      maxGroups < 0 && 'maxGroups lower than 0 is not allowed',
      maxGroups > 0 && maxGroups < minGroups && 'maxGroups lower than minGroups is not allowed',
    ]
    for (const detail of details) if (detail) yield invalid([...path, index], constraint, detail)
    if (!spreadByField) continue
    if (fields.has(spreadByField))
      yield invalid(path, constraints, `multiple ${spreadByField} spread constraints are not allowed`)
    fields.add(spreadByField)
  }
  if (fields.size > 0 && !fields.has('cluster')) {
    const detail =
      'the cluster spread constraint must be enabled in one of the constraints in case of SpreadByField is enabled'
    yield invalid(path, constraints, detail)
  }
}

function* placementFaults(path: Path, placement: Placement): Faults {
  const { clusterAffinity, clusterAffinities, clusterTolerations = [], workloadAffinity = {} } = placement
  if (clusterAffinity && clusterAffinities)
    yield invalid(path, placement, 'clusterAffinities cannot co-exist with clusterAffinity')
  yield* affinityFaults([...path, 'clusterAffinity'], clusterAffinity)
  yield* groupFaults([...path, 'clusterAffinities'], placement)
  yield* spreadFaults([...path, 'spreadConstraints'], placement.spreadConstraints)

  for (const [side, { groupByLabelKey }] of Object.entries(workloadAffinity))
    yield* labelKeyFaults([...path, 'workloadAffinity', side, 'groupByLabelKey'], groupByLabelKey)
  const { affinity, antiAffinity } = workloadAffinity
  if (affinity && affinity.groupByLabelKey === antiAffinity?.groupByLabelKey) {
    const detail = 'affinity and antiAffinity must not use the same groupByLabelKey'
    yield invalid([...path, 'workloadAffinity'], workloadAffinity, detail)
  }
  for (const [index, { operator }] of clusterTolerations.entries()) {
    if (operator === 'Lt' || operator === 'Gt')
      yield invalid(
        [...path, 'clusterTolerations', index, 'operator'],
        operator,
        'supported values: "", "Exists", "Equal"',
      )
  }
}

function* failoverFaults({ failover = {}, propagateDeps }: PropagationSpec): Faults {
  for (const [side, { statePreservation }] of Object.entries(failover)) {
    for (const [index, { aliasLabelName }] of (statePreservation?.rules ?? []).entries())
      yield* labelKeyFaults(
        ['spec', 'failover', side, 'statePreservation', 'rules', index, 'aliasLabelName'],
        aliasLabelName,
      )
  }
  if (!failover.application) return
  if (!propagateDeps)
    yield invalid(['spec', 'propagateDeps'], false, 'application failover is set, propagateDeps must be true')
  const path = ['spec', 'failover', 'application']
  const { decisionConditions, purgeMode, gracePeriodSeconds: grace } = failover.application
  const toleration = decisionConditions?.tolerationSeconds ?? 0
  if (toleration < 0)
    yield invalid(
      [...path, 'decisionConditions', 'tolerationSeconds'],
      toleration,
      'must be greater than or equal to 0',
    )
  if (grace === undefined) return
  if (purgeMode !== 'Gracefully')
    yield invalid([...path, 'gracePeriodSeconds'], grace, 'only takes effect when purgeMode is gracefully')
  if (grace <= 0) yield invalid([...path, 'gracePeriodSeconds'], grace, 'must be greater than 0')
}

/** What the validating webhook refuses. */
export function* propagationFaults(spec: PropagationSpec, namespace: string, release?: string): Faults {
  const { resourceSelectors, preemption, suspension } = spec
  yield* placementFaults(['spec', 'placement'], spec.placement)
  yield* failoverFaults(spec)
  yield* selectorFaults(resourceSelectors, namespace, release)
  for (const [index, { name }] of resourceSelectors.entries()) {
    if (preemption !== 'Always' || name) continue
    const detail =
      'name cannot be empty if preemption is Always, the empty name may cause unexpected resources preemption'
    yield invalid(['spec', 'resourceSelectors', index, 'name'], '', detail)
  }
  if (suspension?.dispatching && suspension.dispatchingOnClusters?.clusterNames) {
    const detail = 'suspension dispatching cannot co-exist with dispatchingOnClusters.clusterNames'
    yield invalid(['spec', 'suspension', 'suspension'], suspension, detail)
  }
}
