// cel-go's grammar, by recursive descent.
import { type Issue, NotChecked } from '../problems.ts'
import { CelError } from '../runtime/values.ts'
import { RESERVED_WORDS } from '../schema/escaping.ts'
import { readLiteral } from './literals.ts'
import { expandMacro } from './macros.ts'
import { TokenStream, Unparsable } from './token-stream.ts'
import { type Token, tokenize } from './tokens.ts'
import { call, childrenOf, dottedName, type Expr, literal, type Of } from './tree.ts'

const MAX_CODE_POINTS = 100_000
const MAX_DEPTH = 250

/** Loosest first. */
const INFIX = [
  ['==', '!=', '<', '<=', '>', '>=', 'in'],
  ['+', '-'],
  ['*', '/', '%'],
]

export interface Syntax {
  hasTwoVariableLoops: boolean
  /** A field between backticks may hold dots, dashes and slashes. */
  hasQuotedFields: boolean
}

class Parser {
  /** Faults that cel-go looks for only once the grammar is met. */
  readonly issues: Issue[] = []
  private readonly heights = new Map<Expr, number>()
  private depth = 0

  constructor(
    private readonly tokens: TokenStream,
    private readonly syntax: Syntax,
  ) {}

  expression(): Expr {
    if (++this.depth > MAX_DEPTH)
      throw new Unparsable({ message: `expression recursion limit exceeded: ${MAX_DEPTH}` })
    let node = this.logical('||')
    const question = this.tokens.take('?')
    if (question) {
      const ifTrue = this.logical('||')
      this.tokens.expect(':')
      node = this.nested(call(question.at, '_?_:_', node, ifTrue, this.expression()))
    }
    this.depth--
    return node
  }

  /** A chain of `&&` or `||` becomes a balanced tree, so its length does not count as depth. */
  private logical(operator: '||' | '&&'): Expr {
    const [terms, places]: [Expr[], number[]] = [[], []]
    do {
      terms.push(operator === '||' ? this.logical('&&') : this.infix(0))
      places.push(this.tokens.peek().at)
    } while (this.tokens.take(operator))
    const join = (from: number, to: number): Expr => {
      if (from === to) return terms[from] as Expr
      const middle = (from + to) >> 1
      return call(places[middle] ?? 0, `_${operator}_`, join(from, middle), join(middle + 1, to))
    }
    return join(0, terms.length - 1)
  }

  private infix(level: number): Expr {
    const operators = INFIX[level]
    if (!operators) return this.prefixed()
    const start = this.tokens.peek().at
    let node = this.infix(level + 1)
    while (this.tokens.take(...operators)) {
      const { at, text } = this.tokens.peek(-1)
      node = this.nested(call(at, text === 'in' ? '@in' : `_${text}_`, node, this.infix(level + 1)))
      node.span = [start, this.tokens.end]
    }
    return node
  }

  private isSignedNumber(): boolean {
    const [sign, { kind, text }] = [this.tokens.peek(), this.tokens.peek(1)]
    return sign.text === '-' && kind === 'number' && !/u$/i.test(text)
  }

  /** A run of `!` or of `-` cancels out in pairs. */
  private prefixed(): Expr {
    const { at, text } = this.tokens.peek()
    let count = 0
    if (text === '!' || (text === '-' && !this.isSignedNumber())) while (this.tokens.take(text)) count++
    const operand = this.member()
    return count % 2 === 1 ? call(at, `${text}_`, operand) : operand
  }

  private member(): Expr {
    const { at: start, text: first } = this.tokens.peek()
    let node = this.primary()
    if (first !== '(') node.span = [start, this.tokens.end]
    while (this.tokens.take('.', '[')) {
      const opener = this.tokens.peek(-1)
      const isOptional = Boolean(this.tokens.take('?'))
      if (opener.text === '.') node = this.selection(node, opener, isOptional)
      else {
        node = this.nested(call(opener.at, isOptional ? '_[?_]' : '_[_]', node, this.expression()))
        this.tokens.expect(']')
      }
      node.span = [start, this.tokens.end]
    }
    const { at, text } = this.tokens.peek()
    const message = text === '{' && dottedName(node)
    if (!message) return node
    if (message.startsWith('google.protobuf.')) throw new NotChecked('it builds a protobuf message')
    throw new Unparsable({ message: `undeclared reference to '${message}' (in container '')`, at })
  }

  private selection(operand: Expr, dot: Token, isOptional: boolean): Expr {
    if (this.tokens.peek().kind === 'keyword') throw this.tokens.unexpected('IDENTIFIER', false)
    if (this.tokens.peek().kind !== 'name') throw this.tokens.deadEnd(dot)
    const token = this.tokens.next()
    if (!isOptional && this.tokens.peek().text === '(') return this.call(this.name(token), operand)
    const field = this.syntax.hasQuotedFields ? token.text.replaceAll('`', '') : this.name(token)
    return this.nested(
      isOptional
        ? call(dot.at, '_?._', operand, literal(token.at, field))
        : { kind: 'select', at: dot.at, operand, field, testOnly: false },
    )
  }

  private primary(): Expr {
    const { tokens } = this
    if (tokens.peek(1).kind === 'name') tokens.take('.')
    const { kind, text, at } = tokens.peek()
    const sign = this.isSignedNumber() ? tokens.next().text : ''
    if (sign || kind === 'number' || kind === 'string' || kind === 'keyword') {
      const value = readLiteral(tokens.next(), sign === '-')
      return value instanceof CelError ? this.refuse({ message: value.message, at }) : literal(at, value)
    }
    if (kind === 'name') {
      const name = this.name(tokens.next())
      if (RESERVED_WORDS.has(name)) this.issues.push({ message: `reserved identifier: ${name}`, at })
      return tokens.peek().text === '(' ? this.call(name) : { kind: 'name', at, name }
    }
    if (tokens.take('[')) {
      const items = this.elements(']', (optional) => ({ value: this.expression(), optional }))
      return { kind: 'list', at, items }
    }
    if (tokens.take('{')) {
      const entries = this.elements('}', (optional) => {
        const key = this.expression()
        tokens.expect(':')
        return { key, value: this.expression(), optional }
      })
      return { kind: 'map', at, entries }
    }
    if (text === '-' || text === '.') throw tokens.deadEnd(tokens.next())
    if (!tokens.take('(')) throw tokens.unexpected()
    const inner = this.expression()
    tokens.expect(')')
    return inner
  }

  /** A comma may end them, even when there are none. */
  private elements<Element>(closer: string, read: (optional: boolean) => Element): Element[] {
    const elements: Element[] = []
    if (this.tokens.peek(1).text === closer) this.tokens.take(',')
    while (this.tokens.peek().text !== closer) {
      elements.push(read(Boolean(this.tokens.take('?'))))
      if (!this.tokens.take(',')) break
    }
    if (!this.tokens.take(closer))
      throw this.tokens.unexpected(`{'${closer}', ','}`, this.tokens.peek(1).text === closer)
    return elements
  }

  private call(name: string, target?: Expr): Expr {
    const { at } = this.tokens.next()
    const args = target ? [target] : []
    if (this.tokens.peek().text !== ')') {
      do args.push(this.expression())
      while (this.tokens.take(','))
    }
    this.tokens.expect(')')
    const node: Of<Expr, 'call'> = { kind: 'call', at, name, isMethod: Boolean(target), args }
    const expanded = expandMacro(node, this.syntax.hasTwoVariableLoops)
    if (!('kind' in expanded)) return this.refuse(expanded)
    this.heights.set(expanded, this.heightOf(target ? this.nested(node) : node))
    return expanded
  }

  private name({ text, at }: Token): string {
    if (text.startsWith('`')) this.issues.push({ message: "unsupported syntax: '`'", at })
    return text
  }

  /** cel-go also limits how deep operators, fields and methods nest without any bracket. */
  private nested(node: Expr): Expr {
    const height = this.heightOf(node) + 1
    if (height > MAX_DEPTH) throw new Unparsable({ message: 'max recursion depth exceeded' })
    this.heights.set(node, height)
    return node
  }

  private heightOf(node: Expr): number {
    return (
      this.heights.get(node) ??
      childrenOf(node).reduce((most, child) => Math.max(most, this.heightOf(child)), 0)
    )
  }

  private refuse(issue: Issue): Expr {
    this.issues.push(issue)
    return literal(issue.at ?? 0, null)
  }
}

export function parse(source: string, syntax: Syntax): { root: Expr } | { issues: Issue[] } {
  const size = source.length > MAX_CODE_POINTS ? [...source].length : 0
  if (size > MAX_CODE_POINTS) {
    const message = `expression code point size exceeds limit: size: ${size}, limit ${MAX_CODE_POINTS}`
    return { issues: [{ message }] }
  }
  const unreadable: Issue[] = []
  const tokens = new TokenStream(source, tokenize(source, unreadable))
  const parser = new Parser(tokens, syntax)
  try {
    const root = parser.expression()
    tokens.expect('<EOF>')
    const issues = [...unreadable, ...parser.issues]
    return issues.length > 0 ? { issues } : { root }
  } catch (error) {
    if (error instanceof Unparsable) return { issues: [...unreadable, error.issue] }
    throw error
  }
}
