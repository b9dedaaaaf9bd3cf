import { RE2JS, RE2JSException } from 're2js'

export type Compiled = RE2JS | { error: string }

const MAX_CACHED = 500
const cache = new Map<string, Compiled>()

function compile(pattern: string): Compiled {
  try {
    return RE2JS.compile(pattern)
  } catch (error) {
    if (error instanceof RE2JSException) return { error: error.message }
    throw error
  }
}

/** Go's `regexp.Compile`: RE2 syntax, linear time, and the same error texts. */
export function compileRegexp(pattern: string): Compiled {
  let compiled = cache.get(pattern)
  if (!compiled) {
    if (cache.size >= MAX_CACHED) cache.clear()
    compiled = compile(pattern)
    cache.set(pattern, compiled)
  }
  return compiled
}
