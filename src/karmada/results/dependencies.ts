import { compareBytes } from '../../kube/go-text.ts'
import type { Json } from '../../kube/json.ts'
import { type LabelSelector, validateSelector } from '../../kube/selector.ts'
import { has } from '../releases.ts'

/** As decoded: empty optional fields are absent. */
export type Dependency = {
  apiVersion: string
  kind: string
  namespace?: string
  name?: string
  labelSelector?: Json & LabelSelector
}

function olderErrors({ apiVersion, kind, name, labelSelector }: Dependency): string[] {
  if (!apiVersion || !kind) return ['dependency missing required apiVersion or kind']
  return name || labelSelector ? [] : ['dependency can not leave name and labelSelector all empty']
}

/** Karmada's `VerifyDependencies`. */
export function dependencyErrors(dependencies: readonly Dependency[], release?: string): string[] {
  if (!has(release, 'checksDependencies')) return []
  if (!has(release, 'checksDependencySelectors')) return dependencies.flatMap(olderErrors)
  return dependencies.flatMap((dependency, index) => {
    const path = `dependencies[${index}]`
    const errors = (['apiVersion', 'kind'] as const)
      .filter((field) => !dependency[field])
      .map((field) => `${path}.${field}: Invalid value: "": missing required ${field}`)
    if (dependency.labelSelector) {
      return errors.concat(validateSelector(dependency.labelSelector, `${path}.labelSelector`))
    }
    if (dependency.name) return errors
    return errors.concat(
      `${path}: Invalid value: ${JSON.stringify(dependency)}: dependency can not leave name and labelSelector all empty`,
    )
  })
}

const identity = ['apiVersion', 'kind', 'namespace', 'name'] as const

function compareDependencies(a: Dependency, b: Dependency): number {
  const field = identity.find((name) => a[name] !== b[name])
  return field ? compareBytes(a[field] ?? '', b[field] ?? '') : 0
}

/** Sorts decoded dependencies and drops repeats. Karmada compares selectors by address, so those never repeat. */
export function uniteDependencies(dependencies: readonly Json[]): Json[] {
  const seen = new Set<string>()
  const isNew = (dependency: Dependency): boolean => {
    const key = JSON.stringify(dependency)
    return dependency.labelSelector !== undefined || (!seen.has(key) && Boolean(seen.add(key)))
  }
  return (dependencies as Dependency[]).filter(isNew).sort(compareDependencies)
}
