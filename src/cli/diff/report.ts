import { scriptPath } from '../../karmada/customization/read.ts'
import { servers } from '../../karmada/customization/serving.ts'
import { inputsOf } from '../../karmada/operations.ts'
import type { Comparison, Difference } from '../../views/compare/comparison.ts'
import { resultOf } from '../../views/compare/request.ts'
import { answerAsYaml, describeVerdict, summaryOf } from '../../views/compare/words.ts'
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

export const titleOf = ({ target, operation }: Comparison): string =>
  oneLine(`${target.apiVersion} ${target.kind} ${operation}`)

/** The input and both answers, each under its name. */
export const partsOf = ({ operation, input, before, after }: Difference): [title: string, yaml: string][] => [
  ...inputsOf(operation).map((name): [string, string] => [
    name,
    String(input[name] ?? '# nil').replace(/\n?$/, '\n'),
  ]),
  ['before', answerAsYaml(before)],
  ['after', answerAsYaml(after)],
]

function placeOfScript({ before, after }: DiffReport, { target, operation }: Comparison): string {
  const [owner] = [after, before].flatMap((version) => servers(version, target, operation))
  return placeOf(owner?.path ?? '', owner?.document.rangeOf(scriptPath(operation).slice(0, -1), 'key').start)
}

export function asText(report: DiffReport): string {
  const changed = report.comparisons.filter(({ verdict }) => verdict !== 'unchanged')
  const entries = changed.map((comparison) => {
    const { difference, notChecked } = comparison
    const link = difference && report.links.get(difference)
    const details = [
      ...(difference ? partsOf(difference) : []).map(([title, yaml]) => `${title}:\n${indented(yaml)}`),
      ...notChecked.map(({ message }) => `Not checked: ${oneLine(message)}\n`),
      link ? `${link}\n` : '',
    ]
    const verdict = `${placeOfScript(report, comparison)}: ${titleOf(comparison)}: ${describeVerdict(comparison)}`
    return `${verdict}\n${indented(details.join(''))}${difference ? '\n' : ''}`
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
