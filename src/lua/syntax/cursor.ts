import type { Identifier, Node } from './nodes.ts'
import type { Token } from './tokens.ts'
import type { Located } from './tree.ts'

export const maxDepth = 200

/** Where and why the parser gave up. */
export class ParserStop {
  /** The index of the token; the number of tokens at the end of the text. */
  readonly index: number
  /** The keyword or symbol that had to come, or `value`. */
  readonly wanted?: string
  /** An expression that stands alone as a statement. */
  readonly bare?: Node
  readonly tooDeep?: true

  constructor(index: number, why: Omit<ParserStop, 'index'> = {}) {
    this.index = index
    Object.assign(this, why)
  }
}

const endOfText: Token = { kind: 'invalid', text: '', start: 0, end: 0, line: 0 }

/** The parser's place among the tokens. */
export class Cursor {
  protected token: Token
  protected readonly lineStarts: readonly number[]
  private readonly tokens: readonly Token[]
  private index = 0
  private lastEnd = 0
  private depth = 0

  constructor(tokens: readonly Token[], lineStarts: readonly number[]) {
    this.tokens = tokens
    this.lineStarts = lineStarts
    this.token = tokens[0] ?? endOfText
  }

  protected get atEnd(): boolean {
    return this.token === endOfText
  }

  protected get following(): Token {
    return this.tokens[this.index + 1] ?? endOfText
  }

  protected take(): Token {
    const { token } = this
    this.lastEnd = token.end
    this.token = this.following
    this.index++
    return token
  }

  protected accept(text: string): boolean {
    if (this.token.text !== text) return false
    this.take()
    return true
  }

  protected expect(text: string): void {
    if (!this.accept(text)) this.stop({ wanted: text })
  }

  protected stop(why?: Omit<ParserStop, 'index'>): never {
    throw new ParserStop(this.index, why)
  }

  /** After an opening bracket or keyword. */
  protected open(): void {
    if (++this.depth > maxDepth) throw new ParserStop(this.index - 1, { tooDeep: true })
  }

  protected close(text: string): void {
    this.expect(text)
    this.depth--
  }

  /** Completes a node that began at `start` and ends with the last token taken. */
  protected finish<Made extends Node>(start: number, node: Made): Made {
    const place = node as Made & Located
    place.range = [start, this.lastEnd]
    place.lineStarts = this.lineStarts
    return node
  }

  protected name(): Identifier {
    if (this.token.kind !== 'name') this.stop()
    const { start, text } = this.take()
    return this.finish(start, { type: 'Identifier', name: text })
  }
}
