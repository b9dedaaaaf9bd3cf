import { LRUCache } from 'lru-cache'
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
}

export type Parsed = { script: Script; error?: undefined } | { script?: undefined; error: LuaFailure }

const maxLength = 2 * 2 ** 20
const maxTokens = 100_000

function read(source: string): Parsed {
  const refuse = (reason: string, token?: Token): Parsed => ({
    error: limitFailure(reason, rangeAt(source, token?.start ?? 0, token?.end ?? 0)),
  })
  if (source.length > maxLength) return refuse('script too long: it has over 2 MiB')
  const { tokens, comments } = tokenize(source, maxTokens + 1)
  if (tokens.length + comments.length > maxTokens) {
    return refuse('script too long: it has over 100,000 tokens', tokens.at(-1))
  }
  try {
    const parser = new Parser(tokens, lineStartsOf(source))
    const chunk = parser.chunk()
    const scopes = resolveScopes(chunk)
    const jumps = parser.hasLabels ? resolveJumps(chunk, scopes) : new Map()
    return { script: { source, chunk, comments, scopes, jumps } }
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
    return { error: syntaxFailure({ ...error, source, tokens, outline: outline(tokens) }) }
  }
}

const cache = new LRUCache<string, Parsed>({
  max: 16,
  maxSize: 2 * maxLength,
  sizeCalculation: (_, source) => source.length + 1,
  memoMethod: (source) => read(source),
})

/** Accepts what Karmada's compiler accepts, which is all that its webhook checks of a script. */
export const parse = (source: string): Parsed => cache.memo(source)
