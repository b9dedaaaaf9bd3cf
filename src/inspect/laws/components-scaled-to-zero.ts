// Finds a ReviseReplica that writes the count 0, beside an InterpretComponent.
// With components, every cluster is assigned 0 replicas, so the workload is stopped in every member.
//
//   obj.spec.replicas = count
import { objectIn } from '../../fleet/control-plane/state.ts'
import { formatPath } from '../../kube/json.ts'
import { firstFaultInStories } from '../evidence/story-faults.ts'
import type { Law } from '../rule.ts'
import { differences } from '../search/difference.ts'

export const componentsScaledToZero: Law = {
  id: 'components-scaled-to-zero',
  title: 'Every member is scaled to zero',
  lesson:
    'InterpretComponent replaces InterpretReplica, and every cluster is then assigned 0. Leave the object alone when the count is 0.',
  operations: ['ReviseReplica'],
  runsAllScripts: true,
  check: (script) =>
    firstFaultInStories(script, (call) => {
      const { desired, replicas } = call.args
      if (!call.story.componentGate || replicas !== 0) return undefined
      const { path } =
        [...differences(desired, objectIn(call) ?? desired)].find(({ after }) => after === 0) ?? {}
      return (
        path && {
          path,
          message: `With the MultiplePodTemplatesScheduling gate on, this sets \`${formatPath(path)}\` to 0 in every member.`,
        }
      )
    }),
}
