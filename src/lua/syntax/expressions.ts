import { Cursor } from './cursor.ts'
import { numberValue, stringValue } from './literals.ts'
import type {
  BinaryExpression,
  Expression,
  FunctionDeclaration,
  MemberExpression,
  TableConstructorExpression,
} from './nodes.ts'
import { located } from './tree.ts'

const precedences = new Map(
  ['or', 'and', '< > <= >= == ~=', '..', '+ -', '* / %', '', '^'].flatMap((operators, level) =>
    operators ? operators.split(' ').map((operator) => [operator, level + 1] as const) : [],
  ),
)
const unaryPrecedence = 7

export abstract class ExpressionParser extends Cursor {
  /** From the parameter list to `end`. */
  protected abstract functionBody(
    start: number,
    identifier: FunctionDeclaration['identifier'],
    isLocal: boolean,
  ): FunctionDeclaration

  protected value(above = 0): Expression {
    return this.optionalValue(above) ?? this.stop({ wanted: 'value' })
  }

  protected values(first = this.value()): Expression[] {
    const values = [first]
    while (this.accept(',')) values.push(this.value())
    return values
  }

  /** Takes only the operators that bind more tightly than `above`. */
  protected optionalValue(above = 0): Expression | undefined {
    const { start } = this.token
    let left = this.operand()
    while (left) {
      const operator = this.token.text
      const precedence = precedences.get(operator) ?? 0
      if (precedence <= above) break
      this.take()
      const right = this.value(operator === '..' || operator === '^' ? precedence - 1 : precedence)
      left = this.finish<Expression>(
        start,
        operator === 'and' || operator === 'or'
          ? { type: 'LogicalExpression', operator, left, right }
          : { type: 'BinaryExpression', operator: operator as BinaryExpression['operator'], left, right },
      )
    }
    return left
  }

  private operand(): Expression | undefined {
    const { kind, text: raw, start } = this.token
    if (kind === 'name' || raw === '(') return this.prefixed()
    if (raw === '{') return this.table()
    if (raw === 'not' || raw === '-' || raw === '#') {
      this.take()
      return this.finish(start, {
        type: 'UnaryExpression',
        operator: raw,
        argument: this.value(unaryPrecedence),
      })
    }
    return this.accept('function') ? this.functionBody(start, null, false) : this.literal()
  }

  protected literal(): Expression | undefined {
    const { kind, text: raw, start } = this.token
    let node: Expression
    if (kind === 'string') node = { type: 'StringLiteral', value: stringValue(raw), raw }
    else if (kind === 'number') node = { type: 'NumericLiteral', value: numberValue(raw), raw }
    else if (raw === 'nil') node = { type: 'NilLiteral', value: null, raw }
    else if (raw === 'true' || raw === 'false') node = { type: 'BooleanLiteral', value: raw === 'true', raw }
    else if (raw === '...') node = { type: 'VarargLiteral', value: raw, raw }
    else return undefined
    this.take()
    return this.finish(start, node)
  }

  /** A name or a value in parentheses, with the fields and calls after it. */
  protected prefixed(): Expression {
    const { start, line } = this.token
    let base: Expression
    if (this.accept('(')) {
      base = this.enclosed(')')
      located(base).parenthesisLine = line
    } else base = this.name()
    for (;;) {
      if (this.accept('.')) base = this.member(start, base, '.')
      else if (this.accept('['))
        base = this.finish(start, { type: 'IndexExpression', base, index: this.enclosed(']') })
      else if (this.accept(':')) base = this.call(start, this.member(start, base, ':')) ?? this.stop()
      else {
        const call = this.call(start, base)
        if (!call) return base
        base = call
      }
    }
  }

  protected member(start: number, base: Expression, indexer: '.' | ':'): MemberExpression {
    return this.finish(start, { type: 'MemberExpression', indexer, identifier: this.name(), base })
  }

  private enclosed(closer: string): Expression {
    this.open()
    const value = this.value()
    this.close(closer)
    return value
  }

  private call(start: number, base: Expression): Expression | undefined {
    if (this.token.kind === 'string')
      return this.finish(start, {
        type: 'StringCallExpression',
        base,
        argument: this.literal() as Expression,
      })
    if (this.token.text === '{')
      return this.finish(start, { type: 'TableCallExpression', base, arguments: this.table() })
    if (!this.accept('(')) return undefined
    this.open()
    const first = this.optionalValue()
    const values = first ? this.values(first) : []
    this.close(')')
    return this.finish(start, { type: 'CallExpression', base, arguments: values })
  }

  private table(): Expression {
    const { start } = this.take()
    this.open()
    const fields: TableConstructorExpression['fields'] = []
    for (let field = this.field(); field; field = this.field()) {
      fields.push(field)
      if (this.token.text !== ',' && this.token.text !== ';') break
      // gopher-lua lets any number of separators follow a field.
      while (this.accept(',') || this.accept(';'));
    }
    this.close('}')
    return this.finish(start, { type: 'TableConstructorExpression', fields })
  }

  private field(): TableConstructorExpression['fields'][number] | undefined {
    const { start, kind } = this.token
    if (kind === 'name' && this.following.text === '=') {
      const key = this.name()
      this.take()
      return this.finish(start, { type: 'TableKeyString', key, value: this.value() })
    }
    if (this.accept('[')) {
      const key = this.enclosed(']')
      this.expect('=')
      return this.finish(start, { type: 'TableKey', key, value: this.value() })
    }
    const value = this.optionalValue()
    return value && this.finish(start, { type: 'TableValue', value })
  }
}
