// Finds a GetDependencies for a kind that is cluster-scoped.
// Karmada never runs it for such a template, so nothing that it names is propagated.
//
//   function GetDependencies(obj)    -- and the CRD says `scope: Cluster`
import { getIn } from '../../kube/json.ts'
import { namespaceOf } from '../../kube/objects.ts'
import type { Lint } from '../rule.ts'

export const dependenciesNeverRun: Lint = {
  id: 'dependencies-never-run',
  title: 'Dependencies are never looked for',
  lesson: 'Give what the script names a policy of its own.',
  operations: ['InterpretDependency'],
  *find(source, { kind, target }) {
    const objects = kind.samples.filter(({ metadata }) => metadata)
    const isDeclared = kind.schema !== undefined || kind.builtIn !== undefined
    if (isDeclared ? kind.isNamespaced : objects.length === 0 || objects.some(namespaceOf)) return
    // People leave the namespace out of a sketch, but a server does not.
    const isCertain = isDeclared || objects.some((object) => getIn(object, ['metadata', 'uid']))
    const reason = isCertain
      ? `${target.kind} is cluster-scoped`
      : 'The sample has no namespace, as if it were cluster-scoped'
    yield {
      range: source.rangeFor(undefined),
      severity: isCertain ? 'warning' : 'info',
      message: `${reason}, and Karmada never runs GetDependencies for such a template.`,
      story: { name: 'rollout', step: 0, componentGate: false },
    }
  },
}
