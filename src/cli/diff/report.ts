import { scriptPath } from '../../karmada/customization/read.ts'
import { servers } from '../../karmada/customization/serving.ts'
import { type InputName, inputsOf } from '../../karmada/operations.ts'
import { lineDiff } from '../../text/line-diff.ts'
import type { Comparison, Difference, VersionAnswer } from '../../views/compare/comparison.ts'
import { resultOf } from '../../views/compare/request.ts'
import {
  answerAsYaml,
  describeChanges,
  describeRowChange,
  describeVerdict,
  headlineOf,
  summaryOf,
} from '../../views/compare/words.ts'
import type { ManifestComparison } from '../../views/policies/compare.ts'
import { asNote, formatLocated, type Gap, placeOf } from '../read/files.ts'
import type { Filed } from '../read/inputs.ts'
import { manifestsAsText } from '../render/member-diff.ts'
import { indented, oneLine } from '../terminal.ts'

export interface DiffReport {
  before: Filed[]
  after: Filed[]
  comparisons: Comparison[]
  /** Absent: there are no policies. */
  manifests?: ManifestComparison
  /** The files that could not be used. */
  gaps: Gap[]
  /** A playground link for each difference. */
  links: Map<Difference, string>
}

export const titleOf = ({ target, operation }: Pick<Comparison, 'target' | 'operation'>): string =>
  oneLine(`${target.apiVersion} ${target.kind} ${operation}`)

export const inputText = (input: Difference['input'], name: InputName): string =>
  String(input[name] ?? '# nil').replace(/\n?$/, '\n')

const signs = { added: '+', removed: '-', same: ' ' }

export const answersAsDiff = (before: VersionAnswer, after: VersionAnswer): string =>
  lineDiff(answerAsYaml(before), answerAsYaml(after))
    .map(({ change, text }) => signs[change] + text)
    .join('\n')

function placeOfScript({ before, after }: DiffReport, { target, operation }: Comparison): string {
  const [owner] = [after, before].flatMap((version) => servers(version, target, operation))
  return placeOf(owner?.path ?? '', owner?.document.rangeOf(scriptPath(operation).slice(0, -1), 'key').start)
}

function differenceAsText(difference: Difference, { links }: DiffReport): string {
  const { input, before, after } = difference
  const link = links.get(difference)
  const inputs = inputsOf(difference.operation).map((name) => `${name}:\n${indented(inputText(input, name))}`)
  const answers = `before (-) and after (+):\n${indented(answersAsDiff(before, after))}\n`
  return `\n${oneLine(headlineOf(difference))}\n${indented([...inputs, answers, link ? `${link}\n` : ''].join(''))}`
}

export function asText(report: DiffReport): string {
  const changed = report.comparisons.filter(({ verdict }) => verdict !== 'unchanged')
  const entries = changed.map((comparison) => {
    const { differences, changedRows, otherChanges, notChecked } = comparison
    const details = [
      ...changedRows
        .map(describeRowChange)
        .map(([subject, before, after]) => `${oneLine(`${subject}: ${before} -> ${after}`)}\n`),
      ...notChecked.map(({ message }) => `Not checked: ${oneLine(message)}\n`),
      ...differences.map((difference) => differenceAsText(difference, report)),
      otherChanges.length > 0 ? `\nAlso, with no example: ${oneLine(describeChanges(otherChanges))}\n` : '',
    ]
    const verdict = `${placeOfScript(report, comparison)}: ${titleOf(comparison)}: ${describeVerdict(comparison)}`
    return `${verdict}\n${indented(details.join(''))}${differences.length > 0 ? '\n' : ''}`
  })
  const summary =
    report.comparisons.length > 0 || !report.manifests ? `${summaryOf(report.comparisons)}\n` : ''
  return `${entries.join('')}${formatLocated(report.gaps.map(asNote))}${summary}${report.manifests ? manifestsAsText(report.manifests) : ''}`
}

export function asJson({ comparisons, manifests, gaps, links }: DiffReport): string {
  const { differences, operations, notChecked } = resultOf(comparisons)
  const result = {
    differences: differences.map((difference) => ({ ...difference, link: links.get(difference) })),
    operations,
    manifests: manifests?.changes,
    refused: manifests?.refused,
    notChecked: [
      ...notChecked,
      ...(manifests?.notChecked ?? []),
      ...gaps.map(({ id, message, path }) => ({ id, message, file: path })),
    ],
  }
  return `${JSON.stringify(result, null, 2)}\n`
}
