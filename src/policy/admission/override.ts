import type { Path } from '../../kube/json.ts'
import { labelValueErrors, qualifiedNameErrors } from '../../kube/names.ts'
import type { FieldOverrider, Overriders, OverrideSpec } from '../model.ts'
import { affinityFaults, type Faults, invalid, labelKeyFaults, selectorFaults } from './faults.ts'

function* pointerFaults(path: Path, pointer = ''): Faults {
  if (pointer && !pointer.startsWith('/'))
    yield invalid(path, pointer, 'JSON pointer must be empty or start with a "/"')
}

function* fieldFaults(path: Path, overrider: FieldOverrider): Faults {
  const { fieldPath, json = [], yaml = [] } = overrider
  if (json.length > 0 && yaml.length > 0)
    yield invalid(path, overrider, 'FieldOverrider has both YAML and JSON set. Only one is allowed')
  if (json.length + yaml.length === 0)
    yield invalid(path, overrider, 'FieldOverrider must have either JSON or YAML set')
  yield* pointerFaults([...path, 'fieldPath'], fieldPath)
  for (const [format, patches] of Object.entries({ json, yaml })) {
    for (const [index, { subPath, operator, value = null }] of patches.entries()) {
      const at = [...path, format, index]
      yield* pointerFaults([...at, 'subPath'], subPath)
      if (operator === 'remove' && value !== null)
        yield invalid([...at, 'value'], value, 'value is not allowed for remove operation')
      if (operator !== 'remove' && value === null)
        yield invalid([...at, 'value'], value, 'value is required for add or replace operation')
    }
  }
}

function* overriderFaults(path: Path, overriders: Overriders = {}): Faults {
  const {
    annotationsOverrider = [],
    labelsOverrider = [],
    imageOverrider = [],
    fieldOverrider = [],
  } = overriders
  for (const [index, { value }] of annotationsOverrider.entries()) {
    for (const key of Object.keys(value)) {
      for (const detail of qualifiedNameErrors(key.toLowerCase()))
        yield invalid([...path, 'annotationsOverrider', index, 'value'], key, detail)
    }
  }
  for (const [index, { value }] of labelsOverrider.entries()) {
    const at = [...path, 'labelsOverrider', index, 'value']
    for (const [key, label] of Object.entries(value)) {
      yield* labelKeyFaults(at, key)
      for (const detail of labelValueErrors(label)) yield invalid(at, label, detail)
    }
  }
  for (const [index, { predicate }] of imageOverrider.entries())
    yield* pointerFaults([...path, 'imageOverrider', index, 'predicate', 'path'], predicate?.path)
  for (const [index, overrider] of fieldOverrider.entries())
    yield* fieldFaults([...path, 'fieldOverrider', index], overrider)
}

/** What the validating webhook refuses. It does not look inside the older, top-level `overriders`. */
export function* overrideFaults(spec: OverrideSpec, namespace: string, release?: string): Faults {
  const { targetCluster, overriders = {}, overrideRules, resourceSelectors = [] } = spec
  yield* affinityFaults(['spec', 'targetCluster'], targetCluster)
  if (overrideRules && targetCluster)
    yield invalid(['spec', 'targetCluster'], targetCluster, "overrideRules and targetCluster can't co-exist")
  // Karmada's test for an empty `overriders` overlooks `fieldOverrider`.
  const { fieldOverrider: _, ...counted } = overriders
  if (overrideRules && Object.values(counted).some((list) => list.length > 0))
    yield invalid(['spec', 'overriders'], overriders, "overrideRules and overriders can't co-exist")
  for (const [index, rule] of (overrideRules ?? []).entries()) {
    yield* overriderFaults(['spec', 'overrideRules', index, 'overriders'], rule.overriders)
    yield* affinityFaults(['spec', 'overrideRules', index, 'targetCluster'], rule.targetCluster)
  }
  yield* selectorFaults(resourceSelectors, namespace, release)
}
