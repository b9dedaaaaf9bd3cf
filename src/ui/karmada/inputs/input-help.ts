import type { Target } from '../../../karmada/model.ts'
import type { TextInput } from '../actions.ts'

/** What to paste into an empty input, and the command that prints it. */
export function inputHelp(input: TextInput, { kind }: Target): { title: string; command: string } {
  // The kind may come from a stranger's link, and the command is meant for a shell.
  const resource = /^[a-z][a-z0-9]*$/i.test(kind) ? kind.toLowerCase() : 'KIND'
  return {
    desired: {
      title: 'Paste the resource template, as Karmada stores it.',
      command: `kubectl --context karmada-apiserver get ${resource} NAME -o yaml`,
    },
    observed: {
      title: 'Paste the live object from a member cluster.',
      command: `kubectl --context member1 get ${resource} NAME -o yaml`,
    },
    status: {
      title: 'Paste status items or a whole ResourceBinding. With none, the script gets nil.',
      command: `kubectl --context karmada-apiserver get resourcebinding NAME-${resource} -o yaml`,
    },
  }[input]
}
