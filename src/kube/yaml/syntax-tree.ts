import { Composer, CST, Lexer, type ParsedNode, Parser, type YAMLError } from 'yaml'
import { MAX_DEPTH } from '../limits.ts'
import { Refusal, tooDeep } from './problem.ts'

/** The tree of one document takes about 200 bytes a token, so this keeps it well inside a 1 GiB heap. */
const MAX_TOKENS = 1_500_000

const marks: string[] = [CST.DOCUMENT, CST.SCALAR, CST.FLOW_END]

/**
 * Kubernetes ignores indentation inside quotes and brackets, where YAML 1.2 demands it. The lexer has no
 * option for that, so the indentation it expects is set to zero for as long as it is inside them.
 */
function* lexAsKubernetes(source: string): Generator<string> {
  const lexer = new Lexer()
  const state = lexer as unknown as { indentNext: number; flowLevel: number }
  let offset = 0
  let suspended: number | undefined
  for (const lexeme of lexer.lex(source)) {
    if (!marks.includes(lexeme)) offset += lexeme.length
    const opensHere = lexeme.endsWith(' ') && /["'[{]/.test(source.charAt(offset))
    const isInside = opensHere || state.flowLevel > 0 || lexeme === '[' || lexeme === '{'
    if (isInside) {
      suspended ??= state.indentNext
      state.indentNext = 0
    } else if (suspended !== undefined) {
      state.indentNext ||= suspended
      suspended = undefined
    }
    yield lexeme
  }
}

/** Feeds the parser by hand, so that limits apply while the tree grows and not after. */
function* tokensWithinLimits(source: string, base: number): Generator<CST.Token> {
  const parser = new Parser()
  parser.offset = base
  let count = 0
  for (const lexeme of lexAsKubernetes(source)) {
    const here = { start: parser.offset, end: parser.offset + 1 }
    for (const token of parser.next(lexeme)) {
      yield token
      if (token.type === 'error') return
    }
    // Besides the collections, the stack holds the document and a scalar.
    if (parser.stack.length > MAX_DEPTH + 2) throw tooDeep(here)
    if (++count > MAX_TOKENS) {
      const message =
        'This document is too large to read in this form. Split it with "---" lines, or write it as kubectl does, without anchors, tags or duplicate keys.'
      throw new Refusal(message, here, 'input-limit')
    }
  }
  yield* parser.end()
}

export interface SyntaxTree {
  root: ParsedNode | null
  error: YAMLError | undefined
}

/** Parses one document that starts at offset `base` of its file. Every scalar is left as text. */
export function parseTree(source: string, base: number): SyntaxTree {
  const composer = new Composer({
    schema: 'failsafe',
    resolveKnownTags: false,
    uniqueKeys: false,
    strict: false,
  })
  const documents = [...composer.compose(tokensWithinLimits(source, base), true, base + source.length)]
  const [error] = documents.flatMap((parsed) => parsed.errors).sort((a, b) => a.pos[0] - b.pos[0])
  return { root: documents[0]?.contents ?? null, error }
}
