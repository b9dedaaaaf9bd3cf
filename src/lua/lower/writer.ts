import type { Identifier, Node } from 'luaparse'
import type { Script } from '../syntax/parse.ts'
import type { Owner, Variable } from '../syntax/scopes.ts'
import { isCall, lineOf, located, offsetsOf } from '../syntax/tree.ts'
import type { Site } from '../trace.ts'
import { LuaUserdata } from '../values.ts'

/** The script's own names get this prefix, which keeps them apart from the helpers and from `_ENV`. */
export const localPrefix = 'L'

/** The line that gopher-lua reports for a node: that of its leftmost operand. */
export function reportedLine(node: Node): number {
  const { parenthesisLine } = located(node)
  if (parenthesisLine !== undefined && !isCall(node)) return parenthesisLine
  if ('left' in node) return reportedLine(node.left)
  if ('base' in node) return reportedLine(node.base)
  return node.type === 'UnaryExpression' ? reportedLine(node.argument) : lineOf(node)
}

/** The state of one lowering. Pieces must be made in source order, since each may move on to a later line. */
export class Writer {
  readonly script: Script
  readonly tracing: boolean
  /** The lowered source reads these as `K[1]`, `K[2]` and so on. */
  readonly constants: (string | LuaUserdata)[] = []
  /** When tracing: the lines of each statement. */
  readonly statements: [first: number, last: number][] = []
  /** The functions around the current node, outermost first. */
  readonly owners: Owner[]
  line = 1
  private readonly strings = new Map<string, string>()

  constructor(script: Script, tracing: boolean) {
    this.script = script
    this.tracing = tracing
    this.owners = [script.chunk]
  }

  /** The line breaks that lead to a line. */
  moveTo(line: number): string {
    if (line <= this.line) return ''
    const breaks = '\n'.repeat(line - this.line)
    this.line = line
    return breaks
  }

  /** The same for a node's reported line. Most nodes end on the current line, which is quicker to tell. */
  moveToNode(node: Node): string {
    const { range, lineStarts } = located(node)
    return range[1] <= (lineStarts[this.line] ?? Infinity) ? '' : this.moveTo(reportedLine(node))
  }

  string(bytes: string): string {
    const reference = this.strings.get(bytes) ?? `K[${this.constants.push(bytes)}]`
    this.strings.set(bytes, reference)
    return reference
  }

  /** Hands any host value to a helper. */
  constant(content: unknown): string {
    return `K[${this.constants.push(new LuaUserdata(content))}]`
  }

  name(identifier: Identifier): string {
    return (this.script.scopes.variableOf(identifier) ? localPrefix : 'G.') + identifier.name
  }

  /** The variables of the current function. */
  locals(): Variable[] {
    return this.script.scopes.variables.filter(({ owner }) => owner === this.owners.at(-1))
  }

  /** Whether a node is a local of the current function, which gopher-lua keeps in a register. */
  isRegister(node: Node): boolean {
    return node.type === 'Identifier' && this.script.scopes.variableOf(node)?.owner === this.owners.at(-1)
  }

  /** When tracing: a statement that marks these lines as run. */
  mark(first: number, last: number): string {
    return this.tracing ? `S[${this.statements.push([first, last])}]=true;` : ''
  }

  /** When tracing: `code`, with its value recorded as that of `target`. */
  recorded(target: Node, code: string): string {
    if (!this.tracing) return code
    const name = target.type === 'ReturnStatement' ? 'return' : this.script.source.slice(...offsetsOf(target))
    const site: Site = { line: lineOf(target), name }
    return `record(${this.constant(site)},${code})`
  }

  /** When tracing: statements that record the present values of variables. */
  recordVariables(variables: readonly Identifier[]): string {
    if (!this.tracing) return ''
    return variables
      .filter((variable) => variable.name !== '_')
      .map((variable) => `${this.recorded(variable, this.name(variable))};`)
      .join('')
  }
}
