import { dequal } from 'dequal/lite'
import { joinCases } from '../../karmada/cases/write.ts'
import { readCustomizations } from '../../karmada/customization/read.ts'
import { readStatusItems } from '../../karmada/inputs/status-items.ts'
import type { Samples } from '../../karmada/model.ts'
import { toYaml } from '../../kube/to-yaml.ts'
import type { KarmadaWorkspace } from '../../workspace/workspace.ts'
import { bundledAmong, keptWorkspace } from '../karmada/kept.ts'
import { caseFilesOf, draftsIn, type EntryIn, type Files } from './entries.ts'

const NONE_INSTALLED = 'apiVersion: v1\nkind: List\nitems: []\n'

/** Karmada's own cases put whole objects among the status items. A sample has only what a script sees of them. */
function asSeen(samples: Samples): Samples {
  const { items, diagnostics } = readStatusItems(samples.status)
  return items && diagnostics.length > 0 ? { ...samples, status: toYaml(items) } : samples
}

/** An entry with its cases and CRD, and the folder's other customizations as installed. Absent if it is gone. */
export function workspaceOf({ files, entry }: EntryIn): KarmadaWorkspace | undefined {
  const all = draftsIn(files)
  const own = all.find(({ path, name }) => path === entry.path && name === entry.name)
  if (!own) return undefined
  const { path: _, ...draft } = own
  const cases = [...caseFilesOf(files, entry).values()].flat().flatMap(({ testCase }) => testCase ?? [])
  const crds = Object.values(files).filter((text) => text.includes('CustomResourceDefinition'))
  const asInputs = cases.map((each) => ({ ...each, samples: asSeen(each.samples) }))
  return {
    ...keptWorkspace(draft, asInputs, { crds, isBundled: bundledAmong(all)(own) }),
    cases,
    installed:
      joinCases(all.flatMap((other) => (other === own ? [] : (other.source ?? [])))) || NONE_INSTALLED,
  }
}

/**
 * The entry that `base` was read from, as the files give it now. If its name has gone, it was renamed to a name
 * that is new to the folder, in the same file and for the same target.
 */
export function successorOf({
  files,
  path,
  base,
}: {
  files: Files
  path: string
  base: KarmadaWorkspace
}): KarmadaWorkspace | undefined {
  const inFile = readCustomizations(files[path] ?? '').customizations
  const isNew = (name: string): boolean =>
    !readCustomizations(base.installed).customizations.some((other) => other.name === name)
  const found =
    inFile.find(({ name }) => name === base.draft.name) ??
    inFile.find(({ name, target }) => dequal(target, base.draft.target) && isNew(name))
  return found && workspaceOf({ files, entry: { path, name: found.name } })
}
