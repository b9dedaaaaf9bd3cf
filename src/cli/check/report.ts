import { isError } from '../../text/diagnostic.ts'
import { counted } from '../../text/words.ts'
import type { FileFinding } from '../../views/karmada/review-files.ts'
import { asNote, formatLocated, type Gap } from '../files.ts'

export interface CheckReport {
  customizations: number
  findings: FileFinding[]
  notChecked: Gap[]
}

export const countsOf = (findings: FileFinding[]): { errors: number; warnings: number } => ({
  errors: findings.filter(isError).length,
  warnings: findings.filter(({ severity }) => severity === 'warning').length,
})

function summaryOf({ customizations, findings, notChecked }: CheckReport): string {
  const { errors, warnings } = countsOf(findings)
  const counts = [
    counted(errors, 'error'),
    counted(warnings, 'warning'),
    notChecked.length > 0 && `${notChecked.length} not checked`,
  ]
  return `${counted(customizations, 'customization')}: ${counts.filter(Boolean).join(', ')}\n`
}

export const asText = (report: CheckReport): string =>
  formatLocated([...report.findings, ...report.notChecked.map(asNote)]) + summaryOf(report)

function toJson({ path, range, severity, id, message, provokedBy }: FileFinding): object {
  const { start = { line: 1, column: 1 }, end = start } = range ?? {}
  return { file: path, ...start, endLine: end.line, endColumn: end.column, severity, id, message, provokedBy }
}

export function asJson({ findings, notChecked, ...counts }: CheckReport): string {
  const lists = { problems: findings.map(toJson), notChecked: notChecked.map(asNote).map(toJson) }
  return `${JSON.stringify({ ...counts, ...countsOf(findings), ...lists }, null, 2)}\n`
}
