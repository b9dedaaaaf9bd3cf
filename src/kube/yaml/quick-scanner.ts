import { CST } from 'yaml'
import type { Json } from '../json.ts'
import { resolvePlain, withoutQuoteEscapes } from './scalars.ts'
import { SUSPECT_TEXT } from './typography.ts'

/** Thrown to give up. One shared instance, since no stack is wanted. */
export const UNUSUAL: Error = new Error('not plain YAML')

const PLAIN_START = /[^\s\-?:,[\]{}#&*!|>'"%@`]|-[^\s,[\]{}]/y
const BLOCK_PLAIN_END = /[\n\t]| #|:(?:\s|$)|$/g
const FLOW_PLAIN_END = /[\n\t,[\]{}?]| #|:(?:[\s,[\]{}]|$)|$/g
const BLOCK_HEADER = /[|>][-+]?(?= *(?: #[^\n]*)?\n)/y

function giveUp(): never {
  throw UNUSUAL
}

/** Unescaping and folding are the `yaml` package's. */
const resolve = (token: CST.FlowScalar | CST.BlockScalar): string =>
  CST.resolveAsScalar(token, true, giveUp).value

/** The scalars, keys and white space of the quick reader. */
export class QuickScanner {
  protected readonly source: string
  readonly #exactIntegers: boolean
  at = 0
  /** The column of the block content at `at`, from 0, or -1 at the end of the document. */
  protected indent = 0
  /** The end of the last line that was finished. */
  protected contentEnd = 0

  constructor(source: string, exactIntegers: boolean) {
    this.source = source
    this.#exactIntegers = exactIntegers
  }

  #afterSpaces(from: number): number {
    let i = from
    while (this.source.charCodeAt(i) === 32) i++
    return i
  }

  #lineEnd(from: number): number {
    const end = this.source.indexOf('\n', from)
    return end < 0 ? this.source.length : end
  }

  #endsLine(i: number): boolean {
    const character = this.source[i]
    return character === undefined || character === '\n' || (character === '#' && !this.source[i - 1]?.trim())
  }

  protected skipBlankLines(): void {
    for (let start = this.at; start < this.source.length; start = this.#lineEnd(this.at) + 1) {
      this.at = this.#afterSpaces(start)
      this.indent = this.at - start
      if (!this.#endsLine(this.at)) return
    }
    this.at = this.source.length
    this.indent = -1
  }

  /** Skips spaces, and moves on to the next line with content if only a comment is left on this one. */
  protected finishLine(): boolean {
    this.at = this.#afterSpaces(this.at)
    if (!this.#endsLine(this.at)) return false
    this.contentEnd = this.#lineEnd(this.at)
    this.at = this.contentEnd + 1
    this.skipBlankLines()
    return true
  }

  protected nextInFlow(): string {
    for (;;) {
      const character = this.source[this.at] ?? giveUp()
      if (character === ' ' || character === '\n' || character === '\t') this.at++
      else if (this.#endsLine(this.at)) this.at = this.#lineEnd(this.at)
      else return character
    }
  }

  protected atDash(): boolean {
    return this.source[this.at] === '-' && this.#isBlank(this.at + 1)
  }

  #isBlank(i: number): boolean {
    const character = this.source[i]
    return character === ' ' || character === '\n' || character === undefined
  }

  #plainText(endPattern: RegExp): string {
    PLAIN_START.lastIndex = this.at
    if (!PLAIN_START.test(this.source)) giveUp()
    endPattern.lastIndex = this.at
    let end = endPattern.exec(this.source)?.index ?? giveUp()
    while (this.source[end - 1] === ' ') end--
    const text = this.source.slice(this.at, end)
    this.at = end
    return text
  }

  #plainValue(text: string): Json {
    const value = resolvePlain(text, this.#exactIntegers)
    if (typeof value === 'number' ? !Number.isFinite(value) : SUSPECT_TEXT.test(text)) giveUp()
    return value as Json
  }

  #plainKey(text: string): string {
    const value = this.#plainValue(text)
    return text === '<<' || value === null || (value !== text && !/^[1-9]\d{0,14}$/.test(text))
      ? giveUp()
      : text
  }

  /** Takes `key:`, or stays where it is if no key is there. */
  protected blockKey(): string | undefined {
    const start = this.at
    const first = this.source.charAt(start)
    if ('{[|>'.includes(first)) return undefined
    const isQuoted = first === '"' || first === "'"
    const text = isQuoted ? this.quoted() : this.#plainText(BLOCK_PLAIN_END)
    if (this.source[this.at] !== ':' || !this.#isBlank(this.at + 1)) {
      this.at = start
      return undefined
    }
    if (isQuoted && this.#lineEnd(start) < this.at) giveUp()
    this.at++
    return isQuoted ? text : this.#plainKey(text)
  }

  protected flowKey(): string {
    const first = this.source[this.at]
    const key =
      first === '"' || first === "'" ? this.quoted() : this.#plainKey(this.#plainText(FLOW_PLAIN_END))
    this.at = this.#afterSpaces(this.at)
    return this.source[this.at++] === ':' ? key : giveUp()
  }

  protected flowPlain(): Json {
    return this.#plainValue(this.#plainText(FLOW_PLAIN_END))
  }

  /** kubectl folds long text onto further lines, each indented more than the key. */
  protected blockPlain(parentIndent: number): Json {
    let text = this.#plainText(BLOCK_PLAIN_END)
    while (this.source[this.at] === '\n') {
      const next = this.#afterSpaces(this.at + 1)
      if (next - this.at - 1 <= parentIndent || this.#endsLine(next)) break
      this.at = next
      text += ` ${this.#plainText(BLOCK_PLAIN_END)}`
    }
    return this.#plainValue(text)
  }

  protected quoted(): string {
    const { source, at: start } = this
    const quote = source[start]
    let isVerbatim = true
    let end = start + 1
    for (; ; end++) {
      const character = source[end] ?? giveUp()
      const isEscape = quote === '"' ? character === '\\' : character === "'" && source[end + 1] === "'"
      if (isEscape) end++
      else if (character === quote) break
      if (isEscape || character === '\n') isVerbatim = false
    }
    this.at = end + 1
    if (isVerbatim) return source.slice(start + 1, end)
    const raw = source.slice(start, this.at)
    if (quote === "'") return resolve({ type: 'single-quoted-scalar', offset: 0, indent: 0, source: raw })
    if (!/[\n\t]|\\[^"\\/nrt]/.test(raw)) return JSON.parse(raw) as string
    return resolve({ type: 'double-quoted-scalar', offset: 0, indent: 0, source: withoutQuoteEscapes(raw) })
  }

  protected blockScalar(parentIndent: number): string {
    BLOCK_HEADER.lastIndex = this.at
    const header = BLOCK_HEADER.exec(this.source)?.[0] ?? giveUp()
    const start = this.#lineEnd(this.at) + 1
    const indent = this.#afterSpaces(start) - start
    if (parentIndent < 0 || indent <= parentIndent || this.#isBlank(start + indent)) giveUp()
    let end = start
    while (end < this.source.length) {
      const content = this.#afterSpaces(end)
      if (content - end < indent && !this.#isBlank(content)) break
      end = this.#lineEnd(content) + 1
    }
    this.at = Math.min(end - 1, this.source.length)
    const props: CST.Token[] = [{ type: 'block-scalar-header', offset: 0, indent: 0, source: header }]
    const source = this.source.slice(start, end)
    return resolve({ type: 'block-scalar', offset: 0, indent: parentIndent, props, source })
  }
}
