// Finds an operation, library or function that the user's release of Karmada does not have yet. Admission accepts
// the script all the same, and it fails only when an object reaches that line.
//
//   kube.getResourceQuantity(obj.spec.storage)   -- nil before 1.11
import { behaviours } from '../../karmada/behaviours.ts'
import { kubeFunctions } from '../../karmada/guides/kube.ts'
import { operations } from '../../karmada/operations.ts'
import { hasReached } from '../../karmada/releases.ts'
import type { Lint } from '../rule.ts'
import { isAccess, keyOf } from '../source/nodes.ts'

export const newerRelease: Lint = {
  id: 'newer-release',
  title: 'Needs a newer Karmada',
  lesson: 'This will not work until the control plane is upgraded.',
  *find(source, { context: { release } }) {
    const { operation } = source
    if (!release) return
    const lacks = (since: string): boolean => !hasReached(release, since)
    const needs = (name: string, since: string): string =>
      `${name} needs Karmada ${since.replaceAll(' ', ' or ')}, and you run ${release}.`

    const { since } = operations[operation]
    if (lacks(since)) {
      yield { range: source.rangeFor(undefined), message: needs(operation, since) }
      return
    }
    for (const access of source.nodes.filter(isAccess)) {
      const library = source.libraryOf(access.base)
      const range = source.rangeFor(access)
      const [name, guide] = Object.entries(kubeFunctions).find(([each]) => each === keyOf(access)) ?? []
      if (library === 'kube' && guide && lacks(guide.since)) {
        yield { range, cause: `release kube.${name}`, message: needs(`\`kube.${name}\``, guide.since) }
      } else if ((library === 'string' || library === 'math') && lacks(behaviours.stringAndMath)) {
        yield {
          range,
          cause: `release ${library}`,
          message: needs(`The \`${library}\` library`, behaviours.stringAndMath),
        }
      }
    }
  },
}
