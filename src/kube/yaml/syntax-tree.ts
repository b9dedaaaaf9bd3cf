import { Composer, CST, Lexer, type ParsedNode, Parser, type YAMLError } from 'yaml'
import { MAX_DEPTH } from '../limits.ts'
import { type Span, tooDeep, YamlError } from './problem.ts'
import { withoutQuoteEscapes } from './scalars.ts'

/** A token takes about 200 bytes and a microsecond or two, which bounds both for a whole file. */
const MAX_TOKENS = 1_000_000
/** What setting up a parser for one more document costs. */
const TOKENS_PER_DOCUMENT = 100

/** How many tokens the documents of a file have taken so far. */
interface TokenCount {
  tokens: number
}

/**
 * Kubernetes ignores indentation inside quotes and brackets, where YAML 1.2 demands it. The lexer has no
 * option for that, so the indentation it expects is made to read as zero while it is inside them.
 */
function kubernetesLexer(): Lexer {
  const lexer = new Lexer()
  const state = lexer as unknown as { buffer: string; pos: number; flowLevel: number }
  let expected = 0
  return Object.defineProperty(lexer, 'indentNext', {
    get(): number {
      const { buffer, pos, flowLevel } = state
      const atQuote = (buffer[pos] === '"' || buffer[pos] === "'") && buffer[pos - 1] !== '\n'
      return atQuote || flowLevel > 0 ? 0 : expected
    },
    set(indent: number): void {
      expected = indent
    },
  })
}

/** All are counted before the first is parsed, which makes a refusal several times as quick. */
function lexemesOf(source: string, count: TokenCount, unusual: Span): string[] {
  const lexemes: string[] = []
  count.tokens += TOKENS_PER_DOCUMENT
  for (const lexeme of kubernetesLexer().lex(source)) {
    lexemes.push(lexeme)
    if (++count.tokens > MAX_TOKENS) {
      const message =
        'This line has a mistake or rare syntax, such as an anchor, a tag or a repeated key, and the file is too large to be read with it. Mend the line, or split the file.'
      throw new YamlError(message, unusual, 'input-limit')
    }
  }
  return lexemes
}

/** Feeds the parser by hand, so that the limit on depth applies while the tree grows and not after. */
function* tokensWithinLimits(lexemes: string[], base: number): Generator<CST.Token> {
  const parser = new Parser()
  parser.offset = base
  let previous = ''
  for (const lexeme of lexemes) {
    const here = { start: parser.offset, end: parser.offset + 1 }
    const standard = lexeme.startsWith('"') && previous !== CST.SCALAR ? withoutQuoteEscapes(lexeme) : lexeme
    for (const token of parser.next(standard)) {
      yield token
      if (token.type === 'error') return
    }
    parser.offset += lexeme.length - standard.length
    previous = lexeme
    // Besides the collections, the stack holds the document and a scalar.
    if (parser.stack.length > MAX_DEPTH + 2) throw tooDeep(here)
  }
  yield* parser.end()
}

export interface SyntaxTree {
  root: ParsedNode | null
  error: YAMLError | undefined
}

interface TreeOptions {
  /** For a list entry: the indentation of its first line, which its span leaves out. */
  column?: number
  count?: TokenCount
  /** What made a tree necessary. */
  unusual?: Span
}

/** Parses one document of a file, leaving every scalar as text. */
export function parseTree(
  text: string,
  { start, end }: Span,
  { column = 0, count = { tokens: 0 }, unusual = { start, end: start } }: TreeOptions,
): SyntaxTree {
  // Kubernetes ends the last line of a file, which a block of text at the very end then keeps.
  const source = ' '.repeat(column) + text.slice(start, end) + (text[end - 1] === '\n' ? '' : '\n')
  const base = start - column
  const composer = new Composer({
    schema: 'failsafe',
    resolveKnownTags: false,
    uniqueKeys: false,
    strict: false,
  })
  const documents = [
    ...composer.compose(
      tokensWithinLimits(lexemesOf(source, count, unusual), base),
      true,
      base + source.length,
    ),
  ]
  const errors = documents.flatMap((parsed) => parsed.errors).sort((a, b) => a.pos[0] - b.pos[0])
  // A comma missing in brackets is first reported as a bad key, which would mislead.
  const error = errors.find(({ code, pos }) => code === 'BLOCK_IN_FLOW' && pos[0] === errors[0]?.pos[0])
  return { root: documents[0]?.contents ?? null, error: error ?? errors[0] }
}
