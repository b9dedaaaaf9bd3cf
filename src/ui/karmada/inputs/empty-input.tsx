import type { ReactNode } from 'react'
import type { Samples, Target } from '../../../karmada/model.ts'
import type { Operation } from '../../../karmada/operations.ts'
import { typedSamples } from '../../../workspace/workspace.ts'
import { EmptyState } from '../../controls/messages/empty-state.tsx'
import { useWorkspace } from '../../store/workspaces.ts'
import type { TextInput } from '../actions.ts'
import { GenerateButton } from './generate-button.tsx'

/** The object that serves in the place of an empty one. */
function standInFor(input: TextInput, samples: Samples): TextInput | undefined {
  const other = input === 'desired' ? 'observed' : 'desired'
  return input !== 'status' && /\S/.test(samples[other]) ? other : undefined
}

/** What to paste into an empty input, and the command that prints it. */
function inputHelp(
  input: TextInput,
  { kind }: Target,
  standIn?: TextInput,
): { title: string; command: string } {
  // The kind may come from a stranger's link, and the command is meant for a shell.
  const resource = /^[a-z][a-z0-9]*$/i.test(kind) ? kind.toLowerCase() : 'KIND'
  const lead = standIn ? `The ${standIn} object serves here too, until you paste` : 'Paste'
  return {
    desired: {
      title: `${lead} the resource template, as Karmada stores it.`,
      command: `kubectl --context karmada-apiserver get ${resource} NAME -o yaml`,
    },
    observed: {
      title: `${lead} the live object from a member cluster.`,
      command: `kubectl --context member1 get ${resource} NAME -o yaml`,
    },
    status: {
      title: 'Paste status items or a whole ResourceBinding. With none, the script gets nil.',
      command: `kubectl --context karmada-apiserver get resourcebinding NAME-${resource} -o yaml`,
    },
  }[input]
}

export function EmptyInput({ operation, input }: { operation: Operation; input: TextInput }): ReactNode {
  const target = useWorkspace('karmada', ({ draft }) => draft.target)
  const standIn = useWorkspace('karmada', (workspace) =>
    standInFor(input, typedSamples(workspace, operation)),
  )
  return (
    <EmptyState
      {...inputHelp(input, target, standIn)}
      after={!standIn && <GenerateButton operation={operation} />}
    />
  )
}
