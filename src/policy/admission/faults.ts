import { goStruct } from '../../crd/go-json.ts'
import { has } from '../../karmada/releases.ts'
import { formatPath, type Path } from '../../kube/json.ts'
import { qualifiedNameErrors } from '../../kube/names.ts'
import type { Affinity, ResourceSelector } from '../model.ts'

/** One reason why a policy is refused. */
export interface Fault {
  path: Path
  /** As Kubernetes words it, which may quote a whole part of the policy. */
  message: string
  /** For a report: it quotes nothing that an override writes, since that may be a Secret's value. */
  summary: string
}

export type Faults = Generator<Fault>

export const invalid = (path: Path, value: unknown, detail: string): Fault => ({
  path,
  message: `${formatPath(path)}: Invalid value: ${goStruct(value)}: ${detail}`,
  summary: `${formatPath(path)}: ${detail}`,
})

export const labelKeyFaults = (path: Path, key: string): Fault[] =>
  qualifiedNameErrors(key).map((detail) => invalid(path, key, detail))

export function* affinityFaults(path: Path, { fieldSelector }: Affinity = {}): Faults {
  for (const { key, operator } of fieldSelector?.matchExpressions ?? []) {
    const isField = ['provider', 'region', 'zone'].includes(key)
    if (isField && (operator === 'In' || operator === 'NotIn')) continue
    const detail = isField
      ? `unsupported operator ${goStruct(operator)}, must be In or NotIn`
      : `unsupported key ${goStruct(key)}, must be provider, region, or zone`
    yield invalid([...path, 'fieldSelector'], fieldSelector, detail)
    return
  }
}

export function* selectorFaults(selectors: ResourceSelector[], own: string, release?: string): Faults {
  if (!own || !has(release, 'refusesForeignNamespace')) return
  const detail = 'namespace of resource selector must be the same as the namespace of the policy'
  for (const [index, { namespace }] of selectors.entries()) {
    if (namespace !== own) yield invalid(['spec', 'resourceSelectors', index, 'namespace'], namespace, detail)
  }
}
