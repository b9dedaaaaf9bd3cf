import { servedFor, targetSchema } from '../../crd/target-schema.ts'
import { bundledFile } from '../../karmada/chain/kinds.ts'
import type { Draft, Target, TestCase } from '../../karmada/model.ts'
import { operationNames } from '../../karmada/operations.ts'
import { targetMismatch } from '../../karmada/target.ts'
import { documentsIn } from '../../kube/input.ts'
import { mapAt } from '../../kube/objects.ts'
import { blankWorkspaces, type KarmadaWorkspace } from '../../workspace/workspace.ts'
import { withSamplesFromCases } from '../import/karmada-samples.ts'

/** Of the customizations beside a `testdata` folder, the one that would run a case. Undefined if it is for none of their targets. */
export function ownerOf<T extends Draft>(
  { operation, samples }: TestCase,
  neighbours: readonly T[],
): T | undefined {
  const object = mapAt(documentsIn(samples.desired || samples.observed)[0]?.value)
  const fitting = neighbours.filter(({ target }) => !targetMismatch(target, object))
  return fitting.find(({ scripts }) => scripts[operation]) ?? fitting[0]
}

/** The CRD that serves a target, or else one of its kind in other versions, which the review then reports. */
function crdFor(target: Target, crds: readonly string[]): string {
  const ofKind = crds.filter((text) => text.includes(target.kind) && servedFor(text, target).length > 0)
  return ofKind.find((text) => targetSchema(text, target)) ?? ofKind[0] ?? ''
}

/** Karmada bundles over twenty kinds, and hardly anybody replaces this many in its very layout. */
const KINDS_OF_A_COPY = 12

/** Tells the files of Karmada's own tree, which are the bundled scripts and so replace none. */
export function bundledAmong(
  all: readonly { path: string; target: Target }[],
): (each: (typeof all)[number]) => boolean {
  const isAt = (folder: string, { path, target }: (typeof all)[number]): boolean => {
    const file = bundledFile(target)
    return file !== undefined && `/${path.replaceAll('\\', '/')}`.endsWith(`${folder}/${file.path}`)
  }
  const folder =
    all.filter((each) => isAt('', each)).length >= KINDS_OF_A_COPY ? '' : '/resourcecustomizations'
  return (each) => isAt(folder, each)
}

/** A customization that is kept in a folder. `rulepad check` reviews this workspace, and `rulepad serve` opens it. */
export function keptWorkspace(
  draft: Draft,
  cases: TestCase[],
  { crds, isBundled }: { crds: readonly string[]; isBundled: boolean },
): KarmadaWorkspace {
  const { target, scripts } = draft
  const blank = blankWorkspaces.karmada
  const workspace = {
    ...blank,
    draft,
    cases,
    operation: [blank.operation, ...operationNames].find((each) => scripts[each]) ?? blank.operation,
    crd: crdFor(target, crds),
    ...(isBundled && { bundled: draft.source }),
  }
  return { ...workspace, ...withSamplesFromCases(cases, workspace) }
}
