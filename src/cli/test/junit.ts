import { unicodeEscape } from '../../text/words.ts'
import { formatLocated } from '../read/files.ts'
import { countsOf, type RanSuite } from './report.ts'
import { type Counts, type SuiteReport, totalOf } from './totals.ts'

/** XML 1.0 has no way to write most control characters, or half of a surrogate pair. */
const escaped = (text: unknown): string =>
  String(text)
    .replace(/(?![\t\n])[\p{Cc}\p{Cs}\ufffe\uffff]/gu, unicodeEscape)
    .replace(/[<>&"]|:(?=:)/g, (each) => `&#${each.charCodeAt(0)};`)

function element(name: string, attributes: Record<string, unknown>, content = ''): string {
  const written = Object.entries(attributes).map(([key, value]) => ` ${key}="${escaped(value)}"`)
  return `<${name}${written.join('')}${content ? `>${content}</${name}>` : '/>'}`
}

const onLines = (elements: string[]): string => `\n${elements.map((each) => `${each}\n`).join('')}`

const outcome = (name: string, text: string, message = text.split('\n')[0]): string =>
  element(name, { message }, escaped(text))

const totalsOf = ({ passed, failed, unreadable, notRun, gaps }: Counts): Record<string, number> => ({
  tests: passed + failed + unreadable + notRun + gaps,
  failures: failed,
  errors: unreadable,
  skipped: notRun + gaps,
})

export function suiteElement(suite: RanSuite): string {
  const classname = suite.name
  const ofFile = (file = '', content: string): string =>
    element('testcase', { classname, name: file, file }, content)
  const cases = suite.results.map(({ testCase, status, reason, accepted }) =>
    element(
      'testcase',
      { classname, name: `${testCase.operation}: ${testCase.name}`, file: testCase.path },
      status === 'passed'
        ? ''
        : outcome(
            status === 'failed' ? 'failure' : 'skipped',
            reason,
            accepted === undefined ? undefined : 'The result is not the expected one.',
          ),
    ),
  )
  const elements = [
    ...suite.unreadable.map((faults) => ofFile(faults[0]?.path, outcome('error', formatLocated(faults)))),
    ...suite.gaps.map(({ path, message }) => ofFile(path, outcome('skipped', `Not checked: ${message}`))),
    ...cases,
    ...(suite.warnings.length > 0 ? [element('system-out', {}, escaped(formatLocated(suite.warnings)))] : []),
  ]
  return element('testsuite', { name: suite.name, ...totalsOf(countsOf(suite)) }, onLines(elements))
}

/** What was not checked is `skipped`, and what cannot be read is an `error`. */
export const asJunit = (reports: SuiteReport[]): string =>
  `<?xml version="1.0" encoding="UTF-8"?>\n${element('testsuites', totalsOf(totalOf(reports)), onLines(reports.map(({ printed }) => printed)))}\n`
