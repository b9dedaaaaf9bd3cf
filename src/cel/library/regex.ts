import type { RE2JS } from 're2js'
import { type Compiled, compileRegexp } from '../../kube/go/regexp.ts'
import { type Definition, define, unguarded } from '../overloads.ts'
import { NotChecked } from '../problems.ts'
import { ListValue } from '../runtime/collections.ts'
import { work, workOnText } from '../runtime/meter.ts'
import { CelError, NO_OVERLOAD, type Result, type Value } from '../runtime/values.ts'

const STEPS_TO_COMPILE_A_CHARACTER = 200

/** The server charges nothing for compiling a pattern, though a rule can make a new one on every turn of a loop. */
export function compilePattern(pattern: string): Compiled {
  const regexp = compileRegexp(pattern, (size) => work(size * STEPS_TO_COMPILE_A_CHARACTER))
  if ('error' in regexp && regexp.isOverLimit) throw new NotChecked(regexp.error)
  return regexp
}

function withPattern(
  text: string,
  pattern: string,
  errorPrefix: string,
  use: (regexp: RE2JS) => Result,
): Result {
  const regexp = compilePattern(pattern)
  if ('error' in regexp) return new CelError(errorPrefix + regexp.error)
  workOnText(pattern.length + text.length * regexp.programSize())
  return use(regexp)
}

function matches(text: Value, pattern: Value): Result {
  return typeof text === 'string' && typeof pattern === 'string'
    ? withPattern(text, pattern, '', (regexp) => regexp.test(text))
    : NO_OVERLOAD
}

function allMatches(regexp: RE2JS, text: string, limit: bigint): string[] {
  const found: string[] = []
  const matcher = regexp.matcher(text)
  let previousEnd = -1
  while ((limit < 0n || found.length < limit) && matcher.find()) {
    work(20)
    // Go passes over an empty match that touches the match before it.
    if (matcher.end() !== previousEnd) found.push(matcher.group() ?? '')
    previousEnd = matcher.end()
  }
  return found
}

const ILLEGAL = 'Illegal regex: '

export const regex = (): Definition[] => [
  unguarded(['matches(string, string): bool', 'string.matches(string): bool'], matches),
  define('string.find(string): string', (text: string, pattern: string) =>
    withPattern(text, pattern, ILLEGAL, (regexp) => allMatches(regexp, text, 1n)[0] ?? ''),
  ),
  define(
    ['string.findAll(string): list<string>', 'string.findAll(string, int): list<string>'],
    (text: string, pattern: string, limit: bigint = -1n) =>
      withPattern(text, pattern, ILLEGAL, (regexp) => new ListValue(allMatches(regexp, text, limit))),
  ),
]
