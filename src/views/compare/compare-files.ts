import { type Both, onBoth, sides } from '../../inspect/compare/pair.ts'
import { kindKey } from '../../karmada/chain/kinds.ts'
import { applied } from '../../karmada/customization/conflicts.ts'
import type { Draft, Target } from '../../karmada/model.ts'
import { operationNames } from '../../karmada/operations.ts'
import { type Known, knownAbout } from '../describe/known.ts'
import { type Comparison, compareVersions } from './comparison.ts'

export interface FilesToCompare extends Both<readonly Draft[]>, Known {}

/** Each may take a second or two. */
const MAX_CHANGED_KINDS = 500

const scriptsIn = (drafts: Draft[]): string => JSON.stringify(drafts.map(({ scripts }) => scripts))

/** Customizations are matched by their target, so renaming, splitting or moving one changes nothing. */
export async function compareFiles(files: FilesToCompare): Promise<Comparison[] | { error: string }> {
  const kinds = new Map<string, Both<Draft[]> & { target: Target }>()
  for (const side of sides.toReversed()) {
    for (const draft of applied(files[side])) {
      const kind = kinds.get(kindKey(draft.target)) ?? { target: draft.target, ...onBoth(() => []) }
      kind[side].push(draft)
      kinds.set(kindKey(draft.target), kind)
    }
  }

  const changed = [...kinds.values()].filter(({ before, after }) => scriptsIn(before) !== scriptsIn(after))
  if (changed.length > MAX_CHANGED_KINDS) {
    return {
      error: `The scripts of ${changed.length} kinds have changed, and the limit is ${MAX_CHANGED_KINDS}. Compare fewer at a time.`,
    }
  }

  const comparisons: Comparison[] = []
  for (const kind of kinds.values()) {
    const { target } = kind
    const versions = { ...kind, ...knownAbout(target, files) }
    for (const operation of operationNames) {
      if (![...kind.before, ...kind.after].some(({ scripts }) => scripts[operation])) continue
      files.onProgress?.(`${target.kind} ${operation}`)
      comparisons.push(await compareVersions(versions, operation))
    }
  }
  return comparisons
}
