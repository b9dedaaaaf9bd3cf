import { unicodeEscape } from '../../text/words.ts'
import { formatLocated } from '../read/files.ts'
import { countsOf, type RanSuite } from './report.ts'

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

function totalsOf(suites: RanSuite[]): Record<string, number> {
  const { passed, failed, notChecked } = countsOf(suites)
  const errors = suites.flatMap(({ unreadable }) => unreadable).length
  return { tests: passed + failed + notChecked, failures: failed - errors, errors, skipped: notChecked }
}

function suiteElement(suite: RanSuite): string {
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
  return element('testsuite', { name: suite.name, ...totalsOf([suite]) }, onLines(elements))
}

/** What was not checked is `skipped`, and what cannot be read is an `error`. */
export const asJunit = (suites: RanSuite[]): string =>
  `<?xml version="1.0" encoding="UTF-8"?>\n${element('testsuites', totalsOf(suites), onLines(suites.map(suiteElement)))}\n`
