import { verdictOf } from '../../text/verdict.ts'
import { counted } from '../../text/words.ts'
import type { FileFinding } from '../../views/karmada/review-files.ts'
import { asNote, type Gap, type Line } from '../read/files.ts'

/** Advice is about a kind that nobody asked to have judged. It neither fails the command nor is fixed. */
export type CheckFinding = FileFinding & { isAdvice?: boolean }

export interface CheckReport {
  customizations: number
  /** With `--all-kinds`: how many were judged. */
  otherKinds?: Record<'crds' | 'objects' | 'placements', number> & { policies?: number }
  findings: CheckFinding[]
  notChecked: Gap[]
  /** How many findings the baseline hid, and how many of its entries no longer occur. */
  baseline?: { hidden: number; gone: number }
}

export function summaryOf(report: CheckReport): string {
  const { customizations, otherKinds, notChecked, baseline } = report
  const { errors, warnings, isFinished } = verdictOf(report)
  const counts = [
    counted(errors, 'error'),
    counted(warnings, 'warning'),
    notChecked.length > 0 && `${notChecked.length} not checked`,
    baseline && `${baseline.hidden} in the baseline`,
    baseline?.gone && `${baseline.gone} gone from it`,
  ]
  const { crds = 0, objects = 0, placements = 0, policies } = otherKinds ?? {}
  const others = [counted(crds, 'CRD'), counted(objects, 'object'), counted(placements, 'Placement')]
  if (policies) others.push(`${policies} ${policies === 1 ? 'policy' : 'policies'}`)
  const judged = [counted(customizations, 'customization'), ...(otherKinds ? others : [])]
  return `${judged.join(', ')}: ${counts.filter(Boolean).join(', ')}${isFinished ? '' : '. The run did not finish.'}\n`
}

function toJson({
  path,
  range,
  severity,
  id,
  message,
  provokedBy,
}: Line & Pick<FileFinding, 'provokedBy'>): object {
  const { start = { line: 1, column: 1 }, end = start } = range ?? {}
  return { file: path, ...start, endLine: end.line, endColumn: end.column, severity, id, message, provokedBy }
}

export function asJson({ findings, notChecked, otherKinds, ...counts }: CheckReport): string {
  const lists = { problems: findings.map(toJson), notChecked: notChecked.map(asNote).map(toJson) }
  const { errors, warnings, isFinished: finished } = verdictOf({ findings, notChecked })
  return `${JSON.stringify({ ...counts, ...otherKinds, errors, warnings, finished, ...lists }, null, 2)}\n`
}

const githubLevels = { error: 'error', warning: 'warning', info: 'notice' }

/** A workflow command, which GitHub Actions shows beside the lines of a pull request. */
export function toAnnotation({ path, range, severity, id, message }: Line): string {
  const escaped = (text: unknown, special: RegExp): string =>
    String(text).replace(special, encodeURIComponent)
  const { start, end } = range ?? {}
  // GitHub takes columns only within one line.
  const columns = start && start.line === end?.line && { col: start.column, endColumn: end.column }
  const properties = Object.entries({
    file: path,
    line: start?.line,
    endLine: end?.line,
    ...columns,
    title: id,
  })
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${name}=${escaped(value, /[%\r\n:,]/g)}`)
  return `::${githubLevels[severity]} ${properties.join(',')}::${escaped(message, /[%\r\n]/g)}\n`
}
