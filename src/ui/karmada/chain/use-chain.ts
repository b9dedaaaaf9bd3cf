import type { Operation } from '../../../karmada/operations.ts'
import type { Beneath, ShownChain } from '../../../worker/engines/chain.ts'
import type { KarmadaWorkspace } from '../../../workspace/workspace.ts'
import { ask, firstAnswer, getAnswer, useAnswer, useChannels, whileShown } from '../../store/answers.ts'

export const beneathOf = ({ draft, installed, bundled = '', release }: KarmadaWorkspace): Beneath => ({
  name: installed && draft.name,
  installed,
  bundled,
  release,
})

whileShown(
  'karmada',
  (workspace) => {
    // Karmada goes by the object's kind, so this does too.
    const sampled = getAnswer('karmada', 'runOperation', workspace.operation).value?.mismatch?.objectTarget
    const request = { ...beneathOf(workspace), target: sampled ?? workspace.draft.target }
    void ask('chain', 'describeChain', request, { after: () => firstAnswer })
  },
  useChannels,
)

/** Who answers each operation in the draft's place. */
export const useChain = (): ShownChain | undefined => useAnswer('chain', 'describeChain').value

/** Whether a script for this operation hides one of Karmada's own. */
export function useReplaces(operation: Operation): boolean {
  const source = useChain()?.links[operation].source
  return source === 'built-in' || source === 'bundled'
}
