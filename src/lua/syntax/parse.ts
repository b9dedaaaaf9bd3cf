import { LRUCache } from 'lru-cache'
import type { Chunk } from 'luaparse'
import type { LuaFailure } from '../failure.ts'
import { compileFailure, limitFailure, syntaxFailure } from './errors.ts'
import { buildTree } from './grammar.ts'
import { maxDepth, outline } from './outline.ts'
import { rangeAt } from './positions.ts'
import { Excess, maxTreeDepth, resolveScopes, type Scopes } from './scopes.ts'
import { type Token, tokenize } from './tokens.ts'
import { lineOf, rangeOf } from './tree.ts'

/** A parsed script. It is shared through a cache, so nobody may change it. */
export interface Script {
  source: string
  /** Literals hold Karmada's values; those of strings are bytes. */
  chunk: Chunk
  comments: Token[]
  scopes: Scopes
}

export type Parsed = { script: Script; error?: undefined } | { script?: undefined; error: LuaFailure }

const maxLength = 2 * 2 ** 20
const maxTokens = 100_000
const tooLongChain = `chain too long: it has over ${maxTreeDepth} operators or branches`

function excessFailure({ of, node, owner }: Excess): LuaFailure {
  if (of === 'depth') return limitFailure(tooLongChain, rangeOf(node))
  const reason = of === 'locals' ? 'too many local variables' : 'register overflow(too many local variables)'
  return compileFailure(owner.type === 'Chunk' ? 0 : lineOf(owner), reason, rangeOf(node))
}

function read(source: string): Parsed {
  if (source.length > maxLength)
    return { error: limitFailure('script too long: it has over 2 MiB', rangeAt(source, 0, 0)) }
  const { tokens, comments } = tokenize(source, maxTokens + 1)
  const shape = outline(tokens)
  const refuse = (reason: string, token: Token | undefined): Parsed => ({
    error: limitFailure(reason, rangeAt(source, token?.start ?? 0, token?.end ?? 0)),
  })
  if (shape.tooDeep) return refuse(`script nested too deeply: it has over ${maxDepth} levels`, shape.tooDeep)
  if (tokens.length + comments.length > maxTokens) {
    return refuse('script too long: it has over 100,000 tokens', tokens.at(-1))
  }
  try {
    const tree = buildTree(source, tokens, shape)
    if ('type' in tree) return { script: { source, chunk: tree, comments, scopes: resolveScopes(tree) } }
    return { error: syntaxFailure({ source, tokens, outline: shape, index: tree.index }, tree) }
  } catch (error) {
    if (error instanceof Excess) return { error: excessFailure(error) }
    // luaparse recurses on `..`, `^` and unary operators, so a long chain of them exhausts the stack.
    if (error instanceof RangeError) return refuse(tooLongChain, tokens[0])
    throw error
  }
}

const cache = new LRUCache<string, Parsed>({
  max: 32,
  maxSize: 2 * maxLength,
  sizeCalculation: (_, source) => source.length + 1,
  memoMethod: (source) => read(source),
})

/** Accepts what Karmada's compiler accepts, which is all that its webhook checks of a script. */
export const parse = (source: string): Parsed => cache.memo(source)
