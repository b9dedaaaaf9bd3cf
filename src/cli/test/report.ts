import { asNote, formatLocated, placeOf } from '../read/files.ts'
import { indented, oneLine } from '../terminal.ts'
import type { CaseResult } from './run-suite.ts'
import type { Suite } from './suites.ts'
import type { Counts } from './totals.ts'

export type RanSuite = Suite & { results: CaseResult[] }

export function countsOf({ results, unreadable, gaps }: RanSuite): Counts {
  const count = (status: CaseResult['status']): number =>
    results.filter((result) => result.status === status).length
  return {
    passed: count('passed'),
    failed: count('failed'),
    notRun: count('not run'),
    unreadable: unreadable.length,
    gaps: gaps.length,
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
