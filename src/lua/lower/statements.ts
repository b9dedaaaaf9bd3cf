import type {
  Expression,
  ForNumericStatement,
  FunctionDeclaration,
  IfStatement,
  LocalStatement,
  Node,
  ReturnStatement,
  Statement,
} from 'luaparse'
import { declaresFunction } from '../syntax/scopes.ts'
import { lastLineOf, lineOf, walk } from '../syntax/tree.ts'
import { assignOne, lowerAssignment } from './assignments.ts'
import { lowerExpression, lowerList, yieldsMany } from './expressions.ts'
import { localPrefix, type Writer } from './writer.ts'

export const lowerBlock = (writer: Writer, body: readonly Statement[]): string =>
  body
    .map((node) => {
      const lead = writer.moveTo(lineOf(node)) + markStatement(writer, node)
      const detaches = node.type === 'GotoStatement' && gotoDetaches(writer, body)
      return lead + (detaches ? 'detach();' : '') + lowerStatement(writer, node)
    })
    .join('')

/** In gopher-lua a `goto` detaches closures from all locals of its function, unless its own block has one. */
function gotoDetaches(writer: Writer, block: readonly Node[]): boolean {
  const captured = writer
    .locals()
    .filter(({ owner, references }) => references.some((use) => use.owner !== owner))
  return captured.length > 0 && !captured.some(({ declaredBy }) => block.includes(declaredBy))
}

/** The last line that runs when a node does: the bodies of blocks and functions have marks of their own. */
function ownLastLine(root: Node): number {
  let last = lastLineOf(root)
  walk(root, (node) => {
    if (!('body' in node)) return true
    const header = 'condition' in node && node.type !== 'RepeatStatement' ? node.condition : undefined
    last = Math.min(last, header ? ownLastLine(header) : lineOf(node))
    return false
  })
  return last
}

function markStatement(writer: Writer, node: Statement): string {
  // A statement after a label could make a `goto` jump into the scope of a local.
  if (!writer.tracing || node.type === 'LabelStatement') return ''
  return writer.mark(lineOf(node), ownLastLine(node))
}

/** A function that takes `...` and never uses it gets its spare arguments as `arg`. */
function lowerArg(writer: Writer, node: FunctionDeclaration): string {
  const arg = writer.locals().find(({ name, kind }) => kind === 'implicit' && name === 'arg')
  if (!arg?.references.length) return ''
  let usesDots = false
  for (const statement of node.body) {
    walk(statement, (inner) => {
      usesDots ||= inner.type === 'VarargLiteral'
      return inner.type !== 'FunctionDeclaration'
    })
  }
  return `local ${localPrefix}arg=${usesDots ? 'nil' : 'varargs(...)'};`
}

/** From the parameter list to `end`. */
export function lowerFunction(writer: Writer, node: FunctionDeclaration): string {
  const named = node.parameters.filter((parameter) => parameter.type === 'Identifier')
  const takesDots = named.length < node.parameters.length
  const parameters = named.map((parameter) => writer.name(parameter))
  if (node.identifier?.type === 'MemberExpression' && node.identifier.indexer === ':')
    parameters.unshift(`${localPrefix}self`)
  if (takesDots) parameters.push('...')
  writer.owners.push(node)
  const prologue = `enter();${takesDots ? lowerArg(writer, node) : ''}${writer.recordVariables(named)}`
  const body = lowerBlock(writer, node.body)
  writer.owners.pop()
  return `(${parameters.join(',')})${prologue}${body}end`
}

function lowerDeclaration(writer: Writer, node: FunctionDeclaration): string {
  const target = node.identifier as NonNullable<typeof node.identifier>
  if (node.isLocal && target.type === 'Identifier')
    return `local function ${writer.name(target)}${lowerFunction(writer, node)};`
  return assignOne(writer, target, () => `function${lowerFunction(writer, node)}`)
}

function lowerLocal(writer: Writer, node: LocalStatement): string {
  const names = node.variables.map((variable) => writer.name(variable)).join(',')
  if (node.init.length === 0) return `local ${names};`
  const values = lowerList(writer, node.init)
  if (declaresFunction(node)) return `local ${names};${names}=${values};`
  return `local ${names}=${values};${writer.recordVariables(node.variables)}`
}

function lowerReturn(writer: Writer, node: ReturnStatement): string {
  // `R` maps the line of a top-level function to that of the `return` which it took last.
  const [, outermost, nested] = writer.owners
  const mayBeEntry = outermost?.type === 'FunctionDeclaration' && !outermost.isLocal && !nested
  const note = mayBeEntry ? `R[${lineOf(outermost)}]=${lineOf(node)};` : ''
  const values = node.arguments.map((value) => {
    const code = lowerExpression(writer, value)
    return yieldsMany(value) || value.type.endsWith('Literal') ? code : writer.recorded(node, code)
  })
  return `${note}return ${values.join(',')};`
}

function lowerIf(writer: Writer, node: IfStatement): string {
  const clauses = node.clauses.map((clause) => {
    const line = lineOf(clause)
    const breaks = writer.moveTo(line)
    if (clause.type === 'ElseClause')
      return `${breaks}else ${writer.mark(line, line)}${lowerBlock(writer, clause.body)}`
    const keyword = clause.type === 'IfClause' ? 'if' : 'elseif'
    // No statement fits between two clauses, so the mark is set by a function in the condition.
    const mark = keyword === 'elseif' ? writer.mark(line, ownLastLine(clause)) : ''
    const condition = (mark && `(function()${mark}end)()or `) + lowerExpression(writer, clause.condition)
    return `${breaks}${keyword} ${condition} then ${lowerBlock(writer, clause.body)}`
  })
  return `${clauses.join('')}end;`
}

function lowerNumericFor(writer: Writer, node: ForNumericStatement): string {
  const bound = (value: Expression, role: string): string =>
    value.type === 'NumericLiteral'
      ? lowerExpression(writer, value)
      : `bound("${role}",${lowerExpression(writer, value)})`
  const header = `${bound(node.start, 'init')},${bound(node.end, 'limit')},${node.step ? bound(node.step, 'step') : '1.'}`
  const body = writer.recordVariables([node.variable]) + lowerBlock(writer, node.body)
  return `for ${writer.name(node.variable)}=${header} do ${body}end;`
}

function lowerStatement(writer: Writer, node: Statement): string {
  switch (node.type) {
    case 'LocalStatement':
      return lowerLocal(writer, node)
    case 'AssignmentStatement':
      return lowerAssignment(writer, node)
    case 'CallStatement':
      return `${lowerExpression(writer, node.expression)};`
    case 'FunctionDeclaration':
      return lowerDeclaration(writer, node)
    case 'ReturnStatement':
      return lowerReturn(writer, node)
    case 'IfStatement':
      return lowerIf(writer, node)
    case 'ForNumericStatement':
      return lowerNumericFor(writer, node)
    case 'ForGenericStatement': {
      const names = node.variables.map((variable) => writer.name(variable)).join(',')
      const header = `for ${names} in ${lowerList(writer, node.iterators)}`
      return `${header} do ${writer.recordVariables(node.variables)}${lowerBlock(writer, node.body)}end;`
    }
    case 'WhileStatement':
      return `while ${lowerExpression(writer, node.condition)} do ${lowerBlock(writer, node.body)}end;`
    case 'RepeatStatement':
      return `repeat ${lowerBlock(writer, node.body)}until ${lowerExpression(writer, node.condition)};`
    case 'DoStatement':
      return `do ${lowerBlock(writer, node.body)}end;`
    case 'BreakStatement':
      return 'break;'
    case 'GotoStatement':
      return `goto ${localPrefix}${node.label.name};`
    case 'LabelStatement':
      return `::${localPrefix}${node.label.name}::`
  }
}
