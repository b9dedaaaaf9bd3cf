// A hub picks only from the sets that are bound to the Placement's namespace.
import type { JsonObject } from '../../kube/json.ts'
import { toYaml } from '../../kube/to-yaml.ts'
import { takesAllClusters } from '../../placement/filters/candidates.ts'
import { GROUP, type Hub, type Stored } from '../../placement/model.ts'
import { versions } from '../../placement/schemas.ts'
import type { Fix, Unchecked } from '../../text/diagnostic.ts'
import { LineIndex } from '../../text/positions.ts'
import type { Account } from '../../text/verdict.ts'

export const NO_BINDINGS: Unchecked = {
  id: 'no-bindings',
  message:
    'Cluster sets: there is no ManagedClusterSetBinding here, so every cluster is taken as a candidate. A hub needs a set and its binding to pick any.',
}

const resource = (
  kind: 'ManagedClusterSet' | 'ManagedClusterSetBinding',
  fields: JsonObject,
): JsonObject => ({
  apiVersion: `${GROUP}/${versions[kind][0]}`,
  kind,
  ...fields,
})

/** Adds whatever each set lacks to the end of the text. JSON has no place for more documents. */
function bindingFix(text: string, hub: Hub, namespace: string, names: string[]): Fix[] {
  if (/^\s*[[{]/.test(text)) return []
  const added = names.flatMap((name) => [
    ...(hub.ManagedClusterSet.has(name) ? [] : [resource('ManagedClusterSet', { metadata: { name } })]),
    ...(hub.ManagedClusterSetBinding.has(`${namespace}/${name}`)
      ? []
      : [
          resource('ManagedClusterSetBinding', { metadata: { name, namespace }, spec: { clusterSet: name } }),
        ]),
  ])
  const documents = added.map((each) => `---\n${toYaml(each)}`).join('')
  const lacksSet = names.some((name) => !hub.ManagedClusterSet.has(name))
  const edit = {
    range: new LineIndex(text).rangeAt(text.length, text.length),
    text: text.endsWith('\n') ? documents : `\n${documents}`,
  }
  return [{ title: lacksSet ? 'Add the set and its binding' : 'Add the binding', edits: [edit] }]
}

/** `text` is what the hub was read from. */
export function reviewBindings(text: string, hub: Hub, placement: Stored<'Placement'>): Account {
  if (takesAllClusters(hub, placement)) return { findings: [], notChecked: [NO_BINDINGS] }
  const {
    metadata: { namespace },
    spec: { clusterSets = [] },
    source,
  } = placement
  const isUsable = (name: string): boolean =>
    hub.ManagedClusterSet.has(name) && hub.ManagedClusterSetBinding.has(`${namespace}/${name}`)
  const present = [...hub.ManagedClusterSet.keys()]
  const isAnyEnough = clusterSets.length === 0
  const unusable = [...new Set(isAnyEnough ? present : clusterSets)].filter((name) => !isUsable(name))
  if (!unusable[0] || (isAnyEnough && present.some(isUsable))) return { findings: [], notChecked: [] }
  const message = isAnyEnough
    ? `No set is bound to the namespace ${namespace}, so a hub picks no cluster.`
    : `The set ${unusable[0]} adds no cluster: it must exist and be bound to the namespace ${namespace}.`
  const path = isAnyEnough ? ['metadata', 'name'] : ['spec', 'clusterSets', clusterSets.indexOf(unusable[0])]
  const choices = bindingFix(text, hub, namespace, unusable)
  return {
    findings: [{ id: 'missing-set', severity: 'warning', message, range: source.rangeOf(path), choices }],
    notChecked: [],
  }
}
