import { inputsOf } from '../../karmada/operations.ts'
import type { Comparison, Difference } from '../../views/compare/comparison.ts'
import {
  describeChanges,
  describeRowChange,
  describeVerdict,
  headlineOf,
  rowHeadings,
  summaryOf,
} from '../../views/compare/words.ts'
import { fenced } from '../../views/share/fenced.ts'
import { fitComment } from '../comment-limit.ts'
import { code, table } from '../markdown.ts'
import { manifestsAsMarkdown } from '../render/member-diff.ts'
import { answersAsDiff, type DiffReport, inputText, titleOf } from './report.ts'

function exampleOf(difference: Difference, { links }: DiffReport): string {
  const { operation, input, before, after } = difference
  const link = links.get(difference)
  return [
    `##### ${code(headlineOf(difference))}\n\n`,
    ...inputsOf(operation).map((name) => fenced(`Input: ${name}`, inputText(input, name))),
    fenced('Before and after', answersAsDiff(before, after), 'diff'),
    link ? `[Open in Rulepad](<${link}>)\n\n` : '',
  ].join('')
}

function sectionOf(comparison: Comparison, report: DiffReport): string {
  const { differences, changedRows, otherChanges } = comparison
  if (differences.length === 0) return ''
  return [
    `#### ${code(titleOf(comparison))}\n\n`,
    table(rowHeadings(comparison.operation), changedRows.map(describeRowChange)),
    ...differences.map((difference) => exampleOf(difference, report)),
    otherChanges.length > 0 ? `Also, with no example: ${code(describeChanges(otherChanges))}\n\n` : '',
  ].join('')
}

/** For a comment on a pull request: the verdicts first, since the end gives way if there is no room. */
export function asMarkdown(report: DiffReport): string {
  const { comparisons, manifests, gaps } = report
  const verdicts = comparisons
    .filter(({ verdict }) => verdict !== 'unchanged')
    .flatMap((each) => [
      `- ${code(titleOf(each))}: ${each.verdict === 'same' ? describeVerdict(each) : `**${describeVerdict(each)}**`}\n`,
      ...each.notChecked.map(({ message }) => `  - Not checked: ${code(message)}\n`),
    ])
  const unused = gaps.map(({ path, message }) => `- Not checked: ${code(path)}: ${code(message)}\n`)
  const head = `### What this change does\n\n${summaryOf(comparisons)}\n\n${[...verdicts, ...unused].join('')}\n`
  const sections = [
    ...comparisons.map((each) => sectionOf(each, report)),
    manifests ? manifestsAsMarkdown(manifests) : '',
  ]
  return fitComment(`${(head + sections.join('')).trimEnd()}\n`)
}
