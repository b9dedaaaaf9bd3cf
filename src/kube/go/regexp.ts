import { LRUCache } from 'lru-cache'
import { RE2JS, RE2JSException } from 're2js'

/** `isOverLimit`: the limit is Rulepad's, and Go may well compile the pattern. */
export type Compiled = RE2JS | { error: string; isOverLimit?: true }

/** Go allows some thirty times as much, which takes re2js a quarter of a minute. */
const MAX_SIZE = 100_000
const MAX_REPEAT = 1000
const UNICODE_CLASS_SIZE = 30
const TOKEN = /\\Q.*?(?:\\E|$)|\\.|\[\^?\]?(?:\[:\w+:\]|\\.|[^\]\\])*\]?|\{(?:\d+,)?(\d+),?\}|./gs

/** The length with every `{n,m}` written out. The time and memory of compiling follow it. */
export function patternSize(pattern: string): number {
  if (pattern.length > MAX_SIZE) return pattern.length
  const groupStarts: number[] = []
  let [size, last] = [1, 0]
  for (const [token, count] of pattern.matchAll(TOKEN)) {
    if (token === '(') groupStarts.push(size)
    else if (token === ')') last = size - (groupStarts.pop() ?? size)
    else if (count) size += Number(count) > MAX_REPEAT ? 0 : last * Math.max(0, Number(count) - 1)
    else {
      last = token.startsWith('\\Q') ? token.length : 1
      size += token.length + UNICODE_CLASS_SIZE * (token.match(/\\p/gi)?.length ?? 0)
    }
  }
  return size
}

const cache = new LRUCache<string, Compiled>({ max: 500, maxSize: 5 * MAX_SIZE })

function compile(pattern: string): Compiled {
  try {
    return RE2JS.compile(pattern)
  } catch (error) {
    if (error instanceof RE2JSException) return { error: error.message }
    throw error
  }
}

/** Go's `regexp.Compile`: RE2 syntax, linear time, and the same error texts. `charge` is told the size of new work. */
export function compileRegexp(pattern: string, charge?: (size: number) => void): Compiled {
  const known = cache.get(pattern)
  if (known) return known
  const size = patternSize(pattern)
  if (size > MAX_SIZE) {
    const error = 'with its repeats written out the pattern is over Rulepad’s limit of 100,000 characters'
    return { error, isOverLimit: true }
  }
  charge?.(size)
  const compiled = compile(pattern)
  cache.set(pattern, compiled, { size })
  return compiled
}
