import type { Chunk, Expression, FunctionDeclaration, Identifier, Node, Statement } from './nodes.ts'
import { argumentsOf, childrenOf, isCall, isLoop, lineOf, offsetsOf } from './tree.ts'

export type Owner = FunctionDeclaration | Chunk

export interface Variable {
  name: string
  /** `implicit` is `self` in a method, or `arg` in a function that takes `...`. */
  kind: 'local' | 'parameter' | 'loop' | 'function' | 'implicit'
  declaration?: Identifier
  /** The statement or function that declares it. */
  declaredBy: Node
  owner: Owner
  references: Reference[]
  register: number
  /** Whether an inner function uses it. */
  captured: boolean
}

export interface Reference {
  node: Identifier
  write: boolean
  owner: Owner
  /** The names of the locals in scope there, innermost first. */
  visible(): string[]
}

export interface Scopes {
  /** Also resolves a declaration. Gives nothing for a global, a field name or a label. */
  variableOf(identifier: Identifier): Variable | undefined
  /** With the implicit ones. */
  parametersOf(owner: Owner): readonly Variable[]
  variables: Variable[]
  /** Every read and write of a global. */
  globals: Reference[]
}

/** What gopher-lua refuses after parsing, in its words and with the line that it names. */
export class CompileFault {
  readonly line: number
  readonly reason: string
  readonly node: Node

  constructor(line: number, reason: string, node: Node) {
    this.line = line
    this.reason = reason
    this.node = node
  }
}

const firstLineOf = (owner: Owner): number => (owner.type === 'Chunk' ? 0 : lineOf(owner))

export const registerOverflow = (owner: Owner, node: Node): CompileFault =>
  new CompileFault(firstLineOf(owner), 'register overflow(too many local variables)', node)

export const takesDots = (owner: Owner): boolean =>
  owner.type === 'Chunk' || owner.parameters.at(-1)?.type === 'VarargLiteral'

const maxRegisters = 200
export const maxTreeDepth = 1000

/** The locals in scope, as a chain from the innermost one. */
interface Scope {
  owner: Owner
  /** How many of its function's registers they take. */
  registers: number
  variable?: Variable
  outer?: Scope
}

function namesIn(innermost: Scope): string[] {
  const names = new Set<string>()
  for (let scope: Scope | undefined = innermost; scope; scope = scope.outer) {
    if (scope.variable) names.add(scope.variable.name)
  }
  return [...names]
}

/** In gopher-lua, `local f = function` is the same as `local function f`: the body sees `f`. */
export const declaresFunction = (node: Extract<Statement, { type: 'LocalStatement' }>): boolean =>
  node.variables.length === 1 && node.init.length === 1 && node.init[0]?.type === 'FunctionDeclaration'

export function concatOperands(node: Expression): Expression[] {
  const operands: Expression[] = []
  let rest = node
  for (; rest.type === 'BinaryExpression' && rest.operator === '..'; rest = rest.right)
    operands.push(rest.left)
  return [...operands, rest]
}

/** Throws a CompileFault. */
export function resolveScopes(chunk: Chunk): Scopes {
  const bindings = new Map<Identifier, Variable>()
  const variables: Variable[] = []
  const globals: Reference[] = []
  let scope: Scope = { owner: chunk, registers: 0 }
  const parameters = new Map<Owner, Variable[]>()
  let depth = 0
  let loops = 0

  function declare(name: Identifier | string, kind: Variable['kind'], declaredBy: Node): void {
    const { owner, registers } = scope
    const declaration = typeof name === 'string' ? undefined : name
    const variable: Variable = {
      name: declaration?.name ?? String(name),
      kind,
      declaration,
      declaredBy,
      owner,
      references: [],
      register: registers,
      captured: false,
    }
    if (registers >= maxRegisters)
      throw new CompileFault(firstLineOf(owner), 'too many local variables', declaration ?? declaredBy)
    if (declaration) bindings.set(declaration, variable)
    variables.push(variable)
    scope = { owner, registers: registers + 1, variable, outer: scope }
  }

  function refer(node: Identifier, write: boolean): void {
    const here = scope
    let found: Scope | undefined = here
    while (found && found.variable?.name !== node.name) found = found.outer
    if (found?.variable) {
      bindings.set(node, found.variable)
      found.variable.captured ||= found.owner !== here.owner
    }
    const references = found?.variable?.references ?? globals
    references.push({ node, write, owner: here.owner, visible: () => namesIn(here) })
  }

  function visitTarget(node: Expression): void {
    if (node.type === 'Identifier') refer(node, true)
    else visit(node)
  }

  function visitFunction(node: FunctionDeclaration): void {
    const { identifier } = node
    if (node.isLocal && identifier?.type === 'Identifier') declare(identifier, 'function', node)
    else if (identifier) visitTarget(identifier)
    const [outer, outerLoops, first] = [scope, loops, variables.length]
    scope = { owner: node, registers: 0, outer }
    loops = 0
    if (identifier?.type === 'MemberExpression' && identifier.indexer === ':')
      declare('self', 'implicit', node)
    for (const parameter of node.parameters) {
      if (parameter.type === 'Identifier') declare(parameter, 'parameter', node)
      else declare('arg', 'implicit', node)
    }
    parameters.set(node, variables.slice(first))
    node.body.forEach(visit)
    scope = outer
    loops = outerLoops
  }

  function visitLoop(
    node: Node & { body: Statement[] },
    header: (Expression | null)[],
    names: Identifier[],
  ): void {
    for (const expression of header) if (expression) visit(expression)
    const outer = scope
    scope = { owner: outer.owner, registers: outer.registers + 3, outer }
    for (const name of names) declare(name, 'loop', node)
    loops++
    node.body.forEach(visit)
    loops--
    scope = outer
  }

  /** gopher-lua keeps all arguments of a call, and all operands of `..`, in registers at once. */
  function visitOperands(node: Node, operands: Expression[]): void {
    if (scope.registers + operands.length > maxRegisters) throw registerOverflow(scope.owner, node)
    operands.forEach(visit)
  }

  function visitLocal(node: Extract<Statement, { type: 'LocalStatement' }>): void {
    const recursive = declaresFunction(node)
    if (!recursive) node.init.forEach(visit)
    for (const name of node.variables) declare(name, 'local', node)
    if (recursive) node.init.forEach(visit)
  }

  function visitChildren(node: Node): void {
    const [outer, loop] = [scope, Number(isLoop(node))]
    loops += loop
    childrenOf(node).forEach(visit)
    loops -= loop
    scope = outer
  }

  function visit(node: Node): void {
    const { type } = node
    const chained = type === 'IfStatement' ? node.clauses.length : 0
    // The parser's own stack can run out on such a chain, with the same error.
    if (++depth + chained > maxTreeDepth) throw new RangeError('too deep', { cause: offsetsOf(node)[0] })
    if (type === 'Identifier') refer(node, false)
    else if (type === 'MemberExpression') visit(node.base)
    else if (type === 'TableKeyString') visit(node.value)
    else if (type === 'BinaryExpression' && node.operator === '..') visitOperands(node, concatOperands(node))
    else if (type === 'BinaryExpression' || type === 'LogicalExpression') {
      visit(node.left)
      visit(node.right)
    } else if (type === 'FunctionDeclaration') visitFunction(node)
    else if (type === 'ForGenericStatement') visitLoop(node, node.iterators, node.variables)
    else if (type === 'ForNumericStatement')
      visitLoop(node, [node.start, node.end, node.step], [node.variable])
    else if (type === 'AssignmentStatement') {
      node.variables.forEach(visitTarget)
      node.init.forEach(visit)
    } else if (type === 'LocalStatement') visitLocal(node)
    else if (type === 'BreakStatement' && loops === 0)
      throw new CompileFault(lineOf(node), 'no loop to break', node)
    else if (type === 'VarargLiteral' && !takesDots(scope.owner))
      throw new CompileFault(lineOf(node), "cannot use '...' outside a vararg function", node)
    else if (isCall(node)) visitOperands(node, [node.base, ...argumentsOf(node)])
    else if (type !== 'LabelStatement' && type !== 'GotoStatement') visitChildren(node)
    depth--
  }

  visit(chunk)
  return {
    variableOf: (identifier) => bindings.get(identifier),
    parametersOf: (owner) => parameters.get(owner) ?? [],
    variables,
    globals,
  }
}
