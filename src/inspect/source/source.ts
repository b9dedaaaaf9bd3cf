import { LRUCache } from 'lru-cache'
import { type Operation, operations } from '../../karmada/operations.ts'
import type {
  Call,
  Chunk,
  Expression,
  FunctionDeclaration,
  Identifier,
  Node,
  ReturnStatement,
} from '../../lua/syntax/nodes.ts'
import { parse, type Script } from '../../lua/syntax/parse.ts'
import { rangeAt } from '../../lua/syntax/positions.ts'
import { concatOperands, type Reference, type Scopes } from '../../lua/syntax/scopes.ts'
import { argumentsOf, isCall, lineOf, offsetsOf, rangeOf, walk } from '../../lua/syntax/tree.ts'
import type { Steps } from '../../resource/steps.ts'
import { append } from '../../text/collections.ts'
import type { Range } from '../../text/positions.ts'
import { type Flow, flowOf } from '../flow/flow.ts'
import type { InputField } from '../flow/values.ts'
import { calleeOf, isAccess, keyOf, literalOf, spansLine } from './nodes.ts'

/** A parsed script, with the questions that checks ask about it. */
export class Source {
  readonly operation: Operation
  readonly text: string
  readonly chunk: Chunk
  readonly scopes: Scopes
  /** Every node, each before its children. */
  readonly nodes: Node[] = []
  /** Where the script sets the global that Karmada calls. */
  readonly entryName: Node | undefined
  /** That function, if its body can be found. */
  readonly entry: FunctionDeclaration | undefined
  readonly flow: Flow
  readonly #keysByLine = new Map<number, Steps[number][]>()
  readonly #mentions = new Map<InputField, Node[]>()
  readonly #byType = new Map<string, Node[]>()
  readonly #parents = new Map<Node, Node | undefined>()
  readonly #globals = new Map<string, Reference[]>()
  readonly #globalWrites = new Map<string, Node[]>()
  readonly #targets = new Map<Reference[], Identifier[]>()

  constructor(script: Script, operation: Operation) {
    this.operation = operation
    this.text = script.source
    this.chunk = script.chunk
    this.scopes = script.scopes
    this.flow = flowOf(script, operation)
    walk(script.chunk, (node, parent) => {
      this.nodes.push(node)
      append(this.#byType, node.type, node)
      for (const field of this.flow.fieldsOf(node)) {
        append(this.#keysByLine, lineOf(node), field.steps.at(-1) ?? '')
        append(this.#mentions, field, node)
      }
      this.#parents.set(node, parent)
    })
    for (const use of script.scopes.globals) {
      const { node, write } = use
      append(this.#globals, node.name, use)
      if (write) append(this.#globalWrites, node.name, node)
      const access = node.name === '_G' ? this.parentOf(node) : undefined
      if (isAccess(access) && this.isTarget(access)) append(this.#globalWrites, String(keyOf(access)), access)
    }
    this.entryName = this.globalWrites(operations[operation].luaFunction).at(-1)
    const value = this.entryName && this.assignedTo(this.entryName)
    const entry = value && this.definitionOf(value)
    this.entry = entry?.type === 'FunctionDeclaration' ? entry : undefined
  }

  all<Type extends Node['type']>(type: Type): Extract<Node, { type: Type }>[] {
    return (this.#byType.get(type) ?? []) as Extract<Node, { type: Type }>[]
  }

  calls(name: string): Call[] {
    return this.nodes.filter(isCall).filter((call) => calleeOf(call) === name)
  }

  /** The last keys of the input fields that a line has to do with. */
  keysOn(line: number): Steps[number][] {
    return this.#keysByLine.get(line) ?? []
  }

  /** The expressions that may stand for a field. */
  mentionsOf(field: InputField): Node[] {
    return this.#mentions.get(field) ?? []
  }

  /** The string literals that an expression is made of, or that reach it through locals, tables and helpers. */
  literalsBehind(node: Expression): Expression[] {
    const parts = concatOperands(this.definitionOf(node)).map((part) => this.definitionOf(part))
    return parts.flatMap((part) => {
      if (part.type === 'StringLiteral') return part
      const texts = this.flow.textsOf(part)
      return texts.length > 0
        ? this.all('StringLiteral').filter((each) => texts.includes(String(literalOf(each))))
        : []
    })
  }

  textOf(node: Node): string {
    return this.text.slice(...offsetsOf(node))
  }

  parentOf(node: Node): Node | undefined {
    return this.#parents.get(node)
  }

  /** Innermost first. */
  ancestorsOf(node: Node): Node[] {
    const parent = this.parentOf(node)
    return parent ? [parent, ...this.ancestorsOf(parent)] : []
  }

  functionOf(node: Node): FunctionDeclaration | undefined {
    return this.ancestorsOf(node).find((ancestor) => ancestor.type === 'FunctionDeclaration')
  }

  /** The innermost statement that holds a node. */
  statementOf(node: Node): Node {
    const parent = this.parentOf(node)
    if (!parent || ('body' in parent && (parent.body as Node[]).includes(node))) return node
    return this.statementOf(parent)
  }

  isGlobal(node: Node, name?: string): node is Identifier {
    if (node.type !== 'Identifier' || (name !== undefined && node.name !== name)) return false
    return this.scopes.variableOf(node) === undefined
  }

  /** The reads and writes of the local or the global that a name stands for, without its declaration. */
  usesOf(name: Identifier): Reference[] {
    return this.scopes.variableOf(name)?.references ?? this.#globals.get(name.name) ?? []
  }

  /** Both `name = ...` and `_G.name = ...`. */
  globalWrites(name: string): Node[] {
    return this.#globalWrites.get(name) ?? []
  }

  /** Whether a name or an access is being assigned, not read. */
  isTarget(node: Node): boolean {
    const parent = this.parentOf(node)
    if (parent?.type === 'FunctionDeclaration') return parent.identifier === node
    return parent?.type === 'AssignmentStatement' && (parent.variables as Node[]).includes(node)
  }

  /** The expression written beside a target or a declared name. */
  assignedTo(target: Node): Expression | undefined {
    const parent = this.parentOf(target)
    if (parent?.type === 'FunctionDeclaration') return parent.identifier === target ? parent : undefined
    if (parent?.type !== 'AssignmentStatement' && parent?.type !== 'LocalStatement') return undefined
    return parent.init[(parent.variables as Node[]).indexOf(target)]
  }

  /** The declaration of a name, if it is a local, and every assignment to it. */
  targetsOf(name: Identifier): Identifier[] {
    const uses = this.usesOf(name)
    const declaration = this.scopes.variableOf(name)?.declaration
    const targets = this.#targets.get(uses) ?? [
      ...(declaration ? [declaration] : []),
      ...uses.filter((use) => use.write).map((use) => use.node),
    ]
    this.#targets.set(uses, targets)
    return targets
  }

  /** Follows names that are given a value only once: `obj.status` for the `s` of `local s = obj.status`. */
  definitionOf(node: Expression): Expression {
    const seen = new Set<Expression>()
    let current = node
    while (current.type === 'Identifier' && !seen.has(current)) {
      seen.add(current)
      const [target, ...others] = this.targetsOf(current)
      current = (target && others.length === 0 && this.assignedTo(target)) || current
    }
    return current
  }

  /** The name of the library or module that an expression stands for, through `require` and local names. */
  libraryOf(node: Expression): string | undefined {
    const value = this.definitionOf(node)
    if (isCall(value) && this.isGlobal(value.base, 'require'))
      return literalOf(argumentsOf(value)[0])?.toString()
    return this.isGlobal(value) && this.globalWrites(value.name).length === 0 ? value.name : undefined
  }

  /** The entry function's own `return` statements. */
  returns(): ReturnStatement[] {
    return this.all('ReturnStatement').filter((node) => this.entry && this.functionOf(node) === this.entry)
  }

  returnOn(line: number | undefined): ReturnStatement | undefined {
    return this.returns().find((node) => spansLine(node, line))
  }

  /** The first line of a node. Without one, the entry function's name, or else the script's first line. */
  rangeFor(node: Node | undefined): Range {
    const marked = node ?? this.entryName ?? this.chunk.body[0]
    if (!marked) return rangeAt(this.text, 0, this.text.search(/\r?\n|$/))
    const { start } = rangeOf(marked)
    const firstLine = this.textOf(marked).split('\n', 1)[0] ?? ''
    return { start, end: { line: start.line, column: start.column + firstLine.trimEnd().length } }
  }

  /** Where the script names an input's field: at an access, or in a list of names. */
  spellingOf({ steps, reads, writes }: InputField, isWritten = false): Node | undefined {
    const [accesses, key] = [[...(isWritten ? writes : reads)], steps.at(-1)]
    const literal = (): Node | undefined => this.all('StringLiteral').find((node) => literalOf(node) === key)
    return accesses.find((node) => keyOf(node) === key) ?? literal() ?? accesses[0]
  }

  /** What the script calls one of the entry function's parameters. */
  parameterName(index: number): string | undefined {
    const parameter = this.entry?.parameters[index]
    return parameter?.type === 'Identifier' ? parameter.name : undefined
  }
}

const sources = new LRUCache<string, Source>({
  max: 32,
  maxSize: 2 ** 21,
  sizeCalculation: (_, key) => key.length,
})

/** Nothing for a script that is blank or does not compile. */
export function sourceOf(text: string, operation: Operation): Source | undefined {
  const key = `${operation} ${text}`
  const known = sources.get(key)
  if (known || text.trim() === '') return known
  // Up to 1.17, `goto` is a name like any other.
  const script = parse(text).script ?? parse(text, { isOlder: true }).script
  const source = script && new Source(script, operation)
  sources.set(key, source)
  return source
}
