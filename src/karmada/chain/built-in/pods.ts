import { aggregateErrors } from '../../../kube/go-text.ts'
import { getIn, isObject, type Json, type JsonObject, type Path } from '../../../kube/json.ts'
import { podDependencies } from '../../kube/pod-dependencies.ts'
import type { PodSpec } from '../../kube/pod-spec.ts'
import { podRequirements } from '../../kube/requirements.ts'
import { has } from '../../releases.ts'
import { type Dependency, dependencyErrors } from '../../results/dependencies.ts'
import { nested, type Rule, type RuleCall, RuleFailure, typed, withField } from './rule.ts'

const podPaths: Record<string, Path> = {
  Pod: ['spec'],
  CronJob: ['spec', 'jobTemplate', 'spec', 'template', 'spec'],
}

export const podPath = (kind: string): Path => podPaths[kind] ?? ['spec', 'template', 'spec']

interface Decoded {
  metadata: { name?: string; namespace?: string }
  spec: {
    replicas?: number
    parallelism?: number
    completions?: number
    volumeClaimTemplates?: Decoded[]
    tls?: { secretName?: string }[]
  }
}

const podOf = (decoded: Decoded, kind: string): PodSpec =>
  (getIn(decoded as unknown as JsonObject, podPath(kind)) ?? {}) as PodSpec

export const replicasBy =
  (count: (spec: Decoded['spec'], call: RuleCall) => number | undefined): Rule =>
  (call) => {
    const { kind, object } = call
    const decoded = typed<Decoded>(object, kind)
    const requires = podRequirements(podOf(decoded, kind))
    // Go tells an empty map from none, so an empty selector makes an empty claim.
    const claims = isObject(getIn(object, [...podPath(kind), 'nodeSelector']))
    return {
      replica: count(decoded.spec, call) ?? 0,
      requires: claims ? { nodeClaim: {}, ...(requires as JsonObject) } : requires,
    }
  }

export const jobReplicas = replicasBy(({ parallelism = 0, completions = parallelism }, { release }) =>
  has(release, 'completionsCapJob') ? Math.min(parallelism, completions) : parallelism,
)

/** A count that the template lacks is not added. */
export const revising =
  (field: string): Rule =>
  ({ object, replicas }) => ({
    revised:
      nested(object, `spec.${field}`, 'int64') === undefined
        ? object
        : withField(object, ['spec', field], replicas),
  })

const depending =
  (find: (decoded: Decoded, call: RuleCall) => Omit<Dependency, 'namespace'>[]): Rule =>
  (call) => {
    const decoded = typed<Decoded>(call.object, call.kind)
    const { namespace = '' } = decoded.metadata
    const found = find(decoded, call).map((dependency) => ({ ...dependency, namespace }))
    const dependencies = typed<Dependency[]>(found, '[]v1alpha1.DependentObjectReference')
    const errors = dependencyErrors(dependencies, call.release)
    if (errors.length) throw new RuleFailure({ message: aggregateErrors(errors) })
    return { dependencies: dependencies.length ? (dependencies as Json) : null }
  }

export const podReferences = depending((decoded, { kind, release }) => {
  const templates = has(release, 'skipsClaimTemplates') ? (decoded.spec.volumeClaimTemplates ?? []) : []
  const made = new Set(templates.map(({ metadata }) => metadata.name))
  return podDependencies(podOf(decoded, kind), '').filter(
    ({ kind, name }) => kind !== 'PersistentVolumeClaim' || !made.has(name),
  )
})

export const tlsSecrets = depending(({ spec }) =>
  (spec.tls ?? []).map(({ secretName = '' }) => ({ apiVersion: 'v1', kind: 'Secret', name: secretName })),
)

export const derivedService = depending(({ metadata }) => {
  const name = `derived-${metadata.name ?? ''}`
  const labelSelector = { matchLabels: { 'kubernetes.io/service-name': name } }
  return [
    { apiVersion: 'v1', kind: 'Service', name },
    { apiVersion: 'discovery.k8s.io/v1', kind: 'EndpointSlice', labelSelector },
  ]
})
