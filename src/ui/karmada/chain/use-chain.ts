import type { Operation } from '../../../karmada/operations.ts'
import type { Beneath, ShownChain } from '../../../worker/engines/chain.ts'
import { useAnswered, useEngine } from '../../store/answers.ts'
import { useWorkspace } from '../../store/workspaces.ts'
import { useCurrentRun } from '../analysis.ts'

export function useBeneath(): Beneath {
  const { draft, installed, bundled = '', release } = useWorkspace('karmada', (workspace) => workspace)
  return { name: installed && draft.name, installed, bundled, release }
}

/** Who answers each operation in the draft's place. Karmada goes by the object's kind, so this does too. */
export function useChain(): ShownChain | undefined {
  const target = useWorkspace('karmada', ({ draft }) => draft.target)
  const request = { ...useBeneath(), target: useCurrentRun().value?.mismatch?.objectTarget ?? target }
  return useEngine('chain', 'describeChain', useAnswered() ? request : undefined).value
}

/** Whether a script for this operation hides one of Karmada's own. */
export function useReplaces(operation: Operation): boolean {
  const source = useChain()?.links[operation].source
  return source === 'built-in' || source === 'bundled'
}
