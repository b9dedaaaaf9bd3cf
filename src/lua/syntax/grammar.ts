// gopher-lua's grammar: Lua 5.1 with `goto`.

import { ExpressionParser } from './expressions.ts'
import type {
  AssignmentStatement,
  Chunk,
  Expression,
  FunctionDeclaration,
  Identifier,
  IfStatement,
  Statement,
  VarargLiteral,
} from './nodes.ts'
import { isCall, isField, isParenthesized } from './tree.ts'

const blockEnds = new Set(['end', 'else', 'elseif', 'until'])

const isTarget = (node: Expression): node is AssignmentStatement['variables'][number] =>
  (node.type === 'Identifier' || isField(node)) && !isParenthesized(node)

export class Parser extends ExpressionParser {
  hasLabels = false

  /** Throws a ParserStop. */
  chunk(): Chunk {
    const { start } = this.token
    const body = this.block()
    if (!this.atEnd) this.stop()
    return this.finish(start, { type: 'Chunk', body })
  }

  private block(): Statement[] {
    const body: Statement[] = []
    while (!this.atEnd && !blockEnds.has(this.token.text)) {
      if (this.accept(';')) continue
      const node = this.statement()
      body.push(node)
      if (node.type === 'ReturnStatement' || node.type === 'BreakStatement') {
        this.accept(';')
        break
      }
    }
    return body
  }

  private blockUpTo(closer: string): Statement[] {
    this.open()
    const body = this.block()
    this.close(closer)
    return body
  }

  private loopBody(): Statement[] {
    this.expect('do')
    return this.blockUpTo('end')
  }

  private statement(): Statement {
    const { start, text, kind } = this.token
    if (kind === 'name') return this.assignmentOrCall(start)
    if (text === 'if') return this.conditional(start)
    if (this.accept('local')) return this.local(start)
    if (this.accept('return')) {
      const first = this.optionalValue()
      return this.finish(start, { type: 'ReturnStatement', arguments: first ? this.values(first) : [] })
    }
    if (this.accept('for')) return this.forLoop(start)
    if (this.accept('function')) return this.functionBody(start, this.functionName(), false)
    if (this.accept('while'))
      return this.finish(start, { type: 'WhileStatement', condition: this.value(), body: this.loopBody() })
    if (this.accept('repeat'))
      return this.finish(start, {
        type: 'RepeatStatement',
        body: this.blockUpTo('until'),
        condition: this.value(),
      })
    if (this.accept('do')) return this.finish(start, { type: 'DoStatement', body: this.blockUpTo('end') })
    if (this.accept('break')) return this.finish(start, { type: 'BreakStatement' })
    if (text !== 'goto' && text !== '::') return this.assignmentOrCall(start)
    this.hasLabels = true
    this.take()
    const label = this.name()
    if (text === '::') this.expect('::')
    return this.finish(start, { type: text === '::' ? 'LabelStatement' : 'GotoStatement', label })
  }

  private assignmentOrCall(start: number): Statement {
    const first = this.prefixed()
    if (isCall(first)) return this.finish(start, { type: 'CallStatement', expression: first })
    if (!isTarget(first) || (this.token.text !== '=' && this.token.text !== ',')) this.stop({ bare: first })
    const variables = [first]
    while (this.accept(',')) {
      const next = this.prefixed()
      variables.push(isTarget(next) ? next : this.stop())
    }
    this.expect('=')
    return this.finish(start, { type: 'AssignmentStatement', variables, init: this.values() })
  }

  private names(): Identifier[] {
    const names = [this.name()]
    while (this.accept(',')) names.push(this.name())
    return names
  }

  private local(start: number): Statement {
    if (this.accept('function')) return this.functionBody(start, this.name(), true)
    return this.finish(start, {
      type: 'LocalStatement',
      variables: this.names(),
      init: this.accept('=') ? this.values() : [],
    })
  }

  private conditional(start: number): Statement {
    const clauses: IfStatement['clauses'] = []
    do {
      const keyword = this.take()
      if (clauses.length === 0) this.open()
      const condition = this.value()
      this.expect('then')
      const type = clauses.length === 0 ? 'IfClause' : 'ElseifClause'
      clauses.push(this.finish(keyword.start, { type, condition, body: this.block() }))
    } while (this.token.text === 'elseif')
    if (this.token.text === 'else')
      clauses.push(this.finish(this.take().start, { type: 'ElseClause', body: this.block() }))
    this.close('end')
    return this.finish(start, { type: 'IfStatement', clauses })
  }

  private forLoop(start: number): Statement {
    if (this.following.text !== '=') {
      const variables = this.names()
      this.expect('in')
      return this.finish(start, {
        type: 'ForGenericStatement',
        variables,
        iterators: this.values(),
        body: this.loopBody(),
      })
    }
    const variable = this.name()
    this.take()
    const first = this.value()
    this.expect(',')
    const end = this.value()
    const step = this.accept(',') ? this.value() : null
    return this.finish(start, {
      type: 'ForNumericStatement',
      variable,
      start: first,
      end,
      step,
      body: this.loopBody(),
    })
  }

  private functionName(): FunctionDeclaration['identifier'] {
    const { start } = this.token
    let name: FunctionDeclaration['identifier'] = this.name()
    while (this.accept('.')) name = this.member(start, name, '.')
    return this.accept(':') ? this.member(start, name, ':') : name
  }

  protected functionBody(
    start: number,
    identifier: FunctionDeclaration['identifier'],
    isLocal: boolean,
  ): FunctionDeclaration {
    const parameters: FunctionDeclaration['parameters'] = []
    this.expect('(')
    if (this.token.text !== ')') {
      do parameters.push(this.token.text === '...' ? (this.literal() as VarargLiteral) : this.name())
      while (parameters.at(-1)?.type === 'Identifier' && this.accept(','))
    }
    this.expect(')')
    return this.finish(start, {
      type: 'FunctionDeclaration',
      identifier,
      isLocal,
      parameters,
      body: this.blockUpTo('end'),
    })
  }
}
