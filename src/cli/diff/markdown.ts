import { lineDiff } from '../../text/line-diff.ts'
import type { Comparison } from '../../views/compare/comparison.ts'
import { answerAsYaml, describeVerdict, summaryOf } from '../../views/compare/words.ts'
import { fenced } from '../../views/share/fenced.ts'
import { fitComment } from '../comment-limit.ts'
import { manifestsAsMarkdown } from '../render/member-diff.ts'
import { oneLine } from '../terminal.ts'
import { type DiffReport, partsOf, titleOf } from './report.ts'

/** GitHub refuses a comment of more than 65,536 characters. */
const MAX_LENGTH = 60_000
const signs = { added: '+', removed: '-', same: ' ' }

/** As code, a name from a pull request can neither mention anyone nor hold a link. */
const code = (text: string): string => `\`${oneLine(text).replaceAll('`', "'")}\``

function sectionOf(comparison: Comparison, { links }: DiffReport): string {
  const { difference } = comparison
  if (!difference) return ''
  const lines = lineDiff(answerAsYaml(difference.before), answerAsYaml(difference.after))
  const link = links.get(difference)
  return [
    `#### ${code(titleOf(comparison))}\n\n`,
    ...partsOf(difference)
      .slice(0, -2)
      .map(([title, yaml]) => fenced(`Input: ${title}`, yaml)),
    fenced('Before and after', lines.map(({ change, text }) => signs[change] + text).join('\n'), 'diff'),
    link ? `[Open in Rulepad](<${link}>)\n\n` : '',
  ].join('')
}

/** For a comment on a pull request: the verdicts first, then each difference while there is room. */
export function asMarkdown(report: DiffReport): string {
  const { comparisons, manifests, gaps } = report
  const verdicts = comparisons
    .filter(({ verdict }) => verdict !== 'unchanged')
    .flatMap((each) => [
      `- ${code(titleOf(each))}: ${each.verdict === 'same' ? describeVerdict(each) : `**${describeVerdict(each)}**`}\n`,
      ...each.notChecked.map(({ message }) => `  - Not checked: ${message}\n`),
    ])
  const unused = gaps.map(({ path, message }) => `- Not checked: ${code(path)}: ${code(message)}\n`)
  let text = `### What this change does\n\n${summaryOf(comparisons)}\n\n${[...verdicts, ...unused].join('')}\n`
  let isCut = false
  for (const section of comparisons.map((each) => sectionOf(each, report))) {
    if (text.length + section.length > MAX_LENGTH) isCut = true
    else text += section
  }
  const note = isCut ? 'Some differences do not fit in a comment. `rulepad diff` prints them all.' : ''
  return fitComment(`${(text + (manifests ? manifestsAsMarkdown(manifests) : '') + note).trimEnd()}\n`)
}
