import { asNote, formatLocated, placeOf } from '../read/files.ts'
import { indented, oneLine } from '../terminal.ts'
import type { CaseResult } from './run-suite.ts'
import type { Suite } from './suites.ts'

export type RanSuite = Suite & { results: CaseResult[] }

/** A file or a case that cannot be read counts as one failure. */
export function countsOf(suites: RanSuite[]): { passed: number; failed: number; notChecked: number } {
  const count = (status: CaseResult['status']): number =>
    suites.flatMap(({ results }) => results).filter((result) => result.status === status).length
  return {
    passed: count('passed'),
    failed: count('failed') + suites.flatMap(({ unreadable }) => unreadable).length,
    notChecked: count('not run') + suites.flatMap(({ gaps }) => gaps).length,
  }
}

const placeOfCase = ({ testCase: { path, document } }: CaseResult): string =>
  placeOf(path, document.rangeOf(['name'], 'key').start)

function formatResult(result: CaseResult): string {
  if (result.status === 'passed') return ''
  const { operation, name } = result.testCase
  const word = result.status === 'failed' ? 'FAIL' : 'NOT RUN'
  return `${placeOfCase(result)}: ${word} ${operation}: ${oneLine(name)}\n${indented(result.reason)}\n`
}

export const formatSuite = ({ unreadable, warnings, gaps, results }: RanSuite): string =>
  formatLocated([...unreadable.flat(), ...warnings, ...gaps.map(asNote)]) + results.map(formatResult).join('')

export function summaryOf(suites: RanSuite[]): string {
  const { passed, failed, notChecked } = countsOf(suites)
  return `${passed} passed, ${failed} failed${notChecked > 0 ? `, ${notChecked} not checked` : ''}\n`
}
