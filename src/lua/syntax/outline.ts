import type { Token } from './tokens.ts'

const openers = new Set(['(', '[', '{', 'function', 'if', 'do', 'repeat'])
const closers = new Set([')', ']', '}', 'end', 'until'])

/** How brackets and blocks pair up. It needs no grammar, so it also serves scripts that do not parse. */
export interface Outline {
  /** Indexes of tokens: an opener's closer. */
  closerOf: Map<number, number>
  /** For each token, the index of the innermost opener around it, or -1. A closer counts as inside. */
  parents: number[]
  /** Indexes of the openers that are never closed, outermost first. */
  unclosed: number[]
}

export function outline(tokens: readonly Token[]): Outline {
  const result: Outline = { closerOf: new Map(), parents: [], unclosed: [] }
  const open = result.unclosed
  tokens.forEach((token, index) => {
    result.parents.push(open.at(-1) ?? -1)
    if (token.kind !== 'symbol' && token.kind !== 'keyword') return
    if (openers.has(token.text)) open.push(index)
    else if (closers.has(token.text)) result.closerOf.set(open.pop() ?? -1, index)
  })
  return result
}
