import { LRUCache } from 'lru-cache'
import type { Dialect } from '../dialect.ts'
import type { LuaFailure } from '../failure.ts'
import { maxDepth, ParserStop } from './cursor.ts'
import { compileFailure, limitFailure, syntaxFailure } from './errors.ts'
import { Parser } from './grammar.ts'
import { type Jump, resolveJumps } from './jumps.ts'
import type { Chunk, GotoStatement } from './nodes.ts'
import { outline } from './outline.ts'
import { lineStartsOf, rangeAt } from './positions.ts'
import { CompileFault, maxTreeDepth, resolveScopes, type Scopes } from './scopes.ts'
import { type Token, tokenize } from './tokens.ts'

/** A parsed script. It is shared through a cache, so nobody may change it. */
export interface Script {
  source: string
  /** Literals hold Karmada's values; those of strings are bytes. */
  chunk: Chunk
  comments: Token[]
  scopes: Scopes
  jumps: Map<GotoStatement, Jump>
  /** For the compiler to keep its work in. In a WeakMap, that would outlast each quick garbage collection. */
  compiled: Map<string, unknown>
}

export type Parsed = { script: Script; error?: undefined } | { script?: undefined; error: LuaFailure }

const maxLength = 2 * 2 ** 20
const maxTokens = 100_000

/** Before gopher-lua 1.1, `goto` is a name and `::` is two colons. */
function withoutGoto(token: Token): Token[] {
  if (token.text === 'goto') return [{ ...token, kind: 'name' }]
  if (token.text !== '::') return [token]
  return [token.start, token.start + 1].map((start) => ({ ...token, text: ':', start, end: start + 1 }))
}

function read(source: string, isOlder: boolean): Parsed {
  const refuse = (reason: string, token?: Token): Parsed => ({
    error: limitFailure(reason, rangeAt(source, token?.start ?? 0, token?.end ?? 0)),
  })
  if (source.length > maxLength) return refuse('script too long: it has over 2 MiB')
  const { tokens: newest, comments } = tokenize(source, maxTokens + 1)
  const tokens = isOlder ? newest.flatMap(withoutGoto) : newest
  if (tokens.length + comments.length > maxTokens) {
    return refuse('script too long: it has over 100,000 tokens', tokens.at(-1))
  }
  try {
    const parser = new Parser(tokens, lineStartsOf(source))
    const chunk = parser.chunk()
    const scopes = resolveScopes(chunk)
    const jumps = parser.hasLabels ? resolveJumps(chunk, scopes) : new Map()
    return { script: { source, chunk, comments, scopes, jumps, compiled: new Map() } }
  } catch (error) {
    if (error instanceof CompileFault) return { error: compileFailure(error) }
    if (error instanceof RangeError)
      return refuse(
        `chain too long: it has over ${maxTreeDepth} operators or branches`,
        tokens.find(({ start }) => start === error.cause),
      )
    if (!(error instanceof ParserStop)) throw error
    if (error.tooDeep)
      return refuse(`script nested too deeply: it has over ${maxDepth} levels`, tokens[error.index])
    return { error: syntaxFailure({ ...error, source, tokens, isOlder, outline: outline(tokens) }) }
  }
}

/**
 * Most versions of a script are typed past at once, and keeping their trees makes collecting garbage a fifth of
 * the work. So beyond the last, a tree is kept only for a text that has been asked for before.
 */
function cacheFor(isOlder: boolean): (source: string) => Parsed {
  const limits = {
    maxSize: 2 * maxLength,
    sizeCalculation: (_: unknown, source: string) => source.length + 1,
  }
  const seen = new LRUCache<string, true>({ max: 64, ...limits })
  const kept = new LRUCache<string, Parsed>({ max: 16, ...limits })
  let last: { source: string; parsed: Parsed } | undefined
  return (source) => {
    const known = kept.get(source)
    if (known) return known
    if (last?.source !== source) last = { source, parsed: read(source, isOlder) }
    if (seen.has(source)) kept.set(source, last.parsed)
    else seen.set(source, true)
    return last.parsed
  }
}

const [newer, older] = [cacheFor(false), cacheFor(true)]

/** Accepts what Karmada's compiler accepts, which is all that its webhook checks of a script. */
export const parse = (source: string, { isOlder }: Dialect = {}): Parsed =>
  // The two read most scripts alike, and then share one tree.
  (isOlder && /goto|::|continue/.test(source) ? older : newer)(source)
