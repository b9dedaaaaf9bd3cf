import type { Source } from '../../karmada/chain/chain.ts'
import { toYaml } from '../../kube/to-yaml.ts'
import { groupBy } from '../../text/collections.ts'
import { counted, listed } from '../../text/words.ts'
import type { Comparison, Difference, VersionAnswer } from './comparison.ts'

/** The verdict with what it covered, such as "no difference on 412 inputs, which ran 18 of 20 lines". */
export function describeVerdict({
  verdict,
  inputs,
  coverage: { before, after },
  differences,
}: Comparison): string {
  if (verdict === 'differs')
    return differences.length > 1 ? `differs in ${differences.length} ways` : 'differs'
  if (verdict === 'unknown')
    return inputs > 0
      ? `not wholly checked, with no difference on ${counted(inputs, 'input')}`
      : 'not checked'
  if (verdict === 'unchanged') return verdict
  const shares = [
    before.lines > 0 && `${before.ran} of ${before.lines} old`,
    after.lines > 0 && `${after.ran} of ${after.lines} new`,
  ]
  return `no difference on ${counted(inputs, 'input')}, which ran ${shares.filter(Boolean).join(' and ')} lines`
}

const MAX_CHANGES_NAMED = 4

const inPlural = (direction: string): string =>
  direction.replace(/^is\b/, 'are').replace(/(?<=^(appear|disappear|change|become))s/, '')

/** Such as "status.ready and status.total are higher; status.phase appears". Whole parts come before their fields. */
export const describeChanges = (changes: Difference['changes']): string =>
  groupBy(
    changes.toSorted((a, b) => a.field.split('.').length - b.field.split('.').length),
    ({ direction }) => direction,
  )
    .map(([{ field, direction }, ...others]) => {
      const fields = listed([field, ...others.map((each) => each.field)], MAX_CHANGES_NAMED)
      return `${fields} ${others.length > 0 ? inPlural(direction) : direction}`
    })
    .join('; ')

/** What changes, and for which input. */
export const headlineOf = ({ changes, example }: Difference): string =>
  `${describeChanges(changes)}, for ${example}`

export const rowHeadings = (operation: Comparison['operation']): string[] => [
  operation === 'InterpretHealth' ? 'When' : 'Field',
  'Before',
  'After',
]

export const describeRowChange = ({
  subject,
  before,
  after,
}: Comparison['changedRows'][number]): [string, string, string] => [
  subject,
  before ?? 'nothing',
  after ?? 'nothing',
]

const standIns: Partial<Record<Source, string>> = {
  bundled: "# no script: Karmada's bundled one answers\n",
  'built-in': "# no script: Karmada's built-in rule answers\n",
  default: "# no script: this is Karmada's default\n",
  none: '# no script\n',
}

export const answerAsYaml = ({ source, results, error }: VersionAnswer): string =>
  (standIns[source] ?? '') + toYaml(results ?? { error }, { sortKeys: true })

/** One line for many comparisons. */
export function summaryOf(comparisons: Comparison[]): string {
  const count = (verdict: Comparison['verdict']): number =>
    comparisons.filter((each) => each.verdict === verdict).length
  const counts = [
    count('differs') > 0 && `${count('differs')} with a difference`,
    count('same') > 0 && `${count('same')} changed with no difference found`,
    count('unknown') > 0 && `${count('unknown')} not checked`,
    count('unchanged') > 0 && `${count('unchanged')} unchanged`,
  ]
  if (count('unchanged') === comparisons.length) return 'No difference: no script has changed.'
  return `${counted(comparisons.length, 'operation')}: ${counts.filter(Boolean).join(', ')}.`
}
