import { type ASTNode, Environment, ParseError } from '@marcbachmann/cel-js'
import type { Issue } from '../problems.ts'
import { CelError } from '../runtime/values.ts'
import { RESERVED_WORDS } from '../schema/escaping.ts'
import { readLiteral } from './literals.ts'
import { expandMacro } from './macros.ts'
import { type Respelled, respell } from './respell.ts'
import { describeParseError, missingColon } from './syntax-error.ts'
import { type Token, tokenize } from './tokens.ts'
import { call, type Expr, literal } from './tree.ts'

const MAX_CODE_POINTS = 100_000
const MAX_DEPTH = 250

export interface Syntax {
  hasTwoVariableLoops: boolean
  /** A field between backticks may hold dots, dashes and slashes. */
  hasQuotedFields: boolean
}

let parser: Environment | undefined

/** No count can pass the length of the text, so as in cel-go only depth is limited. */
const createParser = (): Environment =>
  new Environment({
    enableOptionalTypes: true,
    limits: {
      maxDepth: MAX_DEPTH,
      maxListElements: MAX_CODE_POINTS,
      maxMapEntries: MAX_CODE_POINTS,
      maxCallArguments: MAX_CODE_POINTS,
    },
  })

class TooDeep extends Error {}

/** Turns the library's tree into cel-go's, reading names, operators and literals from the real tokens. */
class Converter {
  private readonly starting = new Map<number, number>()
  private readonly ending = new Map<number, number>()
  private depth = 0

  constructor(
    private readonly source: Respelled,
    private readonly issues: Issue[],
    private readonly syntax: Syntax,
  ) {
    for (const [index, { at, text }] of source.tokens.entries()) {
      this.starting.set(at, index)
      this.ending.set(at + text.length, index)
    }
  }

  convert(node: ASTNode): Expr {
    const first = this.token(this.starting.get(node.start))
    const { at } = first
    const isOptional = (place: number): boolean => this.source.optionals.get(first)?.has(place) ?? false
    switch (node.op) {
      case 'value': {
        const value = readLiteral(first)
        return value instanceof CelError ? this.refuse({ message: value.message, at }) : literal(at, value)
      }
      case 'id':
        return { kind: 'name', at, name: this.name(first, true) }
      case 'call':
        return this.call(
          this.token(this.starting.get(node.start), 1),
          this.name(first, true),
          false,
          node.args[1],
        )
      case 'list':
        return {
          kind: 'list',
          at,
          items: node.args.map((item, i) => ({ value: this.convert(item), optional: isOptional(i) })),
        }
      case 'map': {
        const entries = node.args.map(([key, value], i) => ({
          key: this.convert(key),
          value: this.convert(value),
          optional: isOptional(i),
        }))
        return { kind: 'map', at, entries }
      }
      case '!_':
      case '-_':
        return call(at, node.op, this.convert(node.args))
      case '&&':
      case '||':
        return this.logical(node)
      default: {
        if (++this.depth > MAX_DEPTH) throw new TooDeep()
        const converted = this.infix(node)
        this.depth--
        return converted
      }
    }
  }

  private infix(node: ASTNode): Expr {
    const args = node.args as [ASTNode, ...ASTNode[]]
    const left = node.op === 'rcall' ? node.args[1] : args[0]
    const { at, text } = this.after(left)
    const operands = (): Expr[] => args.map((arg) => this.convert(arg))
    switch (node.op) {
      case 'rcall':
        return this.call(this.after(left, 2), this.name(this.after(left, 1)), true, [left, ...node.args[2]])
      case '.':
        return {
          kind: 'select',
          at,
          operand: this.convert(left),
          field: this.field(this.after(left, 1)),
          testOnly: false,
        }
      case '.?': {
        const field = this.after(left, 2)
        return call(at, '_?._', this.convert(left), literal(field.at, this.field(field)))
      }
      case '[]':
        return call(at, '_[_]', ...operands())
      case '[?]':
        return call(at, '_[?_]', ...operands())
      case '?:':
        this.refuseBareConditional(left, node.args[1])
        return call(at, '_?_:_', ...operands())
      default:
        return call(at, text === 'in' ? '@in' : `_${text}_`, ...operands())
    }
  }

  /** The library allows `a ? b ? c : d : e`, where CEL wants brackets around the inner one. */
  private refuseBareConditional(condition: ASTNode, middle: ASTNode): void {
    if (middle.op !== '?:') return
    const inner = this.after(middle.args[0])
    const between = this.source.tokens.slice(
      this.starting.get(this.after(condition).at),
      this.starting.get(inner.at),
    )
    const count = (bracket: string): number => between.filter(({ text }) => text === bracket).length
    if (count('(') === count(')')) this.issues.push(missingColon(inner))
  }

  /** A chain of `&&` or `||` becomes a balanced tree, so its length does not count as depth. */
  private logical(node: ASTNode): Expr {
    const terms: ASTNode[] = []
    let rest = node
    for (; rest.op === node.op; rest = (rest.args as [ASTNode, ASTNode])[0])
      terms.push((rest.args as [ASTNode, ASTNode])[1])
    terms.push(rest)
    terms.reverse()
    const join = (from: number, to: number): Expr => {
      if (from === to) return this.convert(terms[from] as ASTNode)
      const middle = (from + to) >> 1
      return call(
        this.after(terms[middle] as ASTNode).at,
        `_${node.op}_`,
        join(from, middle),
        join(middle + 1, to),
      )
    }
    return join(0, terms.length - 1)
  }

  private call({ at }: Token, name: string, isMethod: boolean, nodes: ASTNode[]): Expr {
    const args = nodes.map((node) => this.convert(node))

    const expanded = expandMacro({ kind: 'call', at, name, isMethod, args }, this.syntax.hasTwoVariableLoops)
    return 'kind' in expanded ? expanded : this.refuse(expanded)
  }

  private field(token: Token): string {
    return this.syntax.hasQuotedFields ? token.text.replaceAll('`', '') : this.name(token)
  }

  private name({ text, at }: Token, standsAlone = false): string {
    if (text.startsWith('`')) this.issues.push({ message: "unsupported syntax: '`'", at })
    if (standsAlone && RESERVED_WORDS.has(text))
      this.issues.push({ message: `reserved identifier: ${text}`, at })
    return text
  }

  private refuse(issue: Issue): Expr {
    this.issues.push(issue)
    return literal(issue.at ?? 0, null)
  }

  private token(index = 0, skip = 0): Token {
    return this.source.tokens[index + skip] as Token
  }

  /** The token that follows a node and any brackets around it. */
  private after(node: ASTNode, skip = 0): Token {
    let index = (this.ending.get(node.end) ?? 0) + 1
    while (this.token(index).text === ')') index++
    return this.token(index, skip)
  }
}

export function parse(source: string, syntax: Syntax): { root: Expr } | { issues: Issue[] } {
  const size = source.length > MAX_CODE_POINTS ? [...source].length : 0
  if (size > MAX_CODE_POINTS) {
    return {
      issues: [
        { message: `expression code point size exceeds limit: size: ${size}, limit ${MAX_CODE_POINTS}` },
      ],
    }
  }
  const issues: Issue[] = []
  const tokens = tokenize(source, issues)
  const dropped = issues.length
  const respelled = respell(source, tokens, issues)
  if (issues.length > dropped) return { issues }
  try {
    parser ??= createParser()
    const converter = new Converter(respelled, issues, syntax)
    const root = converter.convert(parser.parse(respelled.text).ast)
    return issues.length > 0 ? { issues } : { root }
  } catch (error) {
    if (error instanceof TooDeep) return { issues: [{ message: 'max recursion depth exceeded' }] }
    if (!(error instanceof ParseError)) throw error
    return { issues: [...issues, describeParseError(error, respelled.tokens, source)] }
  }
}
