// Finds a dependency in another namespace than its object's.
// Kubernetes' garbage collector deletes the binding of such a dependency, so it does not stay on the members.
//
//   return { { apiVersion = "v1", kind = "Secret", name = "tls", namespace = "tools" } }

import { textAt } from '../../kube/json.ts'
import { listAt, namespaceOf } from '../../kube/objects.ts'
import { isOutOfReach } from '../../policy/dependencies.ts'
import { firstFaultInStories } from '../evidence/story-faults.ts'
import type { Law } from '../rule.ts'

export const dependencyOtherNamespace: Law = {
  id: 'dependency-other-namespace',
  title: 'Dependency is in another namespace',
  lesson:
    'Kubernetes’ garbage collector deletes the binding of such a dependency, so it does not stay on the members. Give it a policy of its own.',
  operations: ['InterpretDependency'],
  runsAllScripts: true,
  echoes: ['dependency-namespace'],
  check: (script) =>
    firstFaultInStories(script, (call) => {
      const { desired = {} } = call.args
      const away = listAt(call.results, 'dependencies').find((each) =>
        isOutOfReach(textAt(each, 'namespace'), desired),
      )
      if (!away || !call.isOfSample) return undefined
      const recording = script.record(call)
      const write = recording.writes.find(({ key, value }) => key === 'namespace' && value === away.namespace)
      // A script that follows the object's own reference is right, and the next object may refer to no other namespace.
      const isObjectsChoice = JSON.stringify(desired).includes(JSON.stringify(away.namespace))
      return {
        range: script.source.rangeFor(
          (write && recording.writeInto(write.table, write.key)?.node) ?? recording.exit,
        ),
        message: `The ${away.kind}${away.name ? ` \`${away.name}\`` : ''} is in \`${away.namespace}\`, but the object is in \`${namespaceOf(desired)}\`.`,
        severity: isObjectsChoice ? 'info' : 'warning',
      }
    }),
}
