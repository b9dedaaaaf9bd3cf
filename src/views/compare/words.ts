import type { Source } from '../../karmada/chain/chain.ts'
import { toYaml } from '../../kube/to-yaml.ts'
import { counted } from '../../text/words.ts'
import type { Comparison, VersionAnswer } from './comparison.ts'

/** The verdict with what it covered, such as "no difference on 412 inputs, which ran 18 of 20 lines". */
export function describeVerdict({ verdict, inputs, coverage: { before, after } }: Comparison): string {
  if (verdict !== 'same')
    return { unchanged: 'unchanged', differs: 'differs', unknown: 'not checked' }[verdict]
  const shares = [
    before.lines > 0 && `${before.ran} of ${before.lines} old`,
    after.lines > 0 && `${after.ran} of ${after.lines} new`,
  ]
  return `no difference on ${counted(inputs, 'input')}, which ran ${shares.filter(Boolean).join(' and ')} lines`
}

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
  const inPart = comparisons.filter(
    ({ verdict, notChecked }) => verdict === 'same' && notChecked.length > 0,
  ).length
  const counts = [
    count('differs') > 0 && `${count('differs')} with a difference`,
    count('same') > 0 &&
      `${count('same')} changed with no difference found${inPart > 0 ? ` (${inPart} checked in part)` : ''}`,
    count('unknown') > 0 && `${count('unknown')} not checked`,
    count('unchanged') > 0 && `${count('unchanged')} unchanged`,
  ]
  if (count('unchanged') === comparisons.length) return 'No difference: no script has changed.'
  return `${counted(comparisons.length, 'operation')}: ${counts.filter(Boolean).join(', ')}.`
}
