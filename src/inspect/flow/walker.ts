import type {
  ForGenericStatement,
  FunctionDeclaration,
  Identifier,
  Node,
  Statement,
} from '../../lua/syntax/nodes.ts'
import type { Scopes, Variable } from '../../lua/syntax/scopes.ts'
import { childrenOf } from '../../lua/syntax/tree.ts'
import { isAccess } from '../source/nodes.ts'
import { evaluate, evaluateList, keyValue, test } from './expressions.ts'
import { callLibrary } from './library.ts'
import { fieldsIn, itemsOf, NUMBER, tablesIn, union, use, type Value, write } from './values.ts'

/** In expressions and variables. It bounds the work on any script. */
const MAX_WORK = 200_000
const MAX_UNROLLED = 64
const MAX_CALL_DEPTH = 24

/** Locals, and globals by name. */
type Variables = Map<Variable | string, Value>

interface Frame {
  callee?: FunctionDeclaration
  varargs: Value[]
  results: Value[]
}

/** Follows a script through all its branches at once, with fields in the place of values. */
export class Walker {
  /** All that each expression was on any way through the script. */
  readonly values = new Map<Node, Value>()
  /** Whether an input is indexed with a key that could not be worked out. */
  hasUnknownKeys = false
  #work = 0
  #loops = 0
  #variables: Variables = new Map()
  #frames: Frame[] = [{ varargs: [], results: [] }]
  readonly #scopes: Scopes

  constructor(scopes: Scopes) {
    this.#scopes = scopes
  }

  get isExhausted(): boolean {
    return this.#work > MAX_WORK
  }

  get varargs(): Value[] {
    return this.#frames.at(-1)?.varargs ?? []
  }

  note(node: Node, value: Value): Value {
    this.#work++
    if (value.length > 0) this.values.set(node, union(this.values.get(node), value))
    return value
  }

  noteKey(base: Value, key: Value): void {
    this.hasUnknownKeys ||= key.length === 0 && fieldsIn(base).length > 0
  }

  lookUp(name: Identifier): Value {
    const variable = this.#scopes.variableOf(name)
    return this.#variables.get(variable ?? name.name) ?? (variable ? [] : [{ library: name.name }])
  }

  readonly call = (callee: Value, args: Value[]): Value[] =>
    callee.reduce<Value[]>((results, atom) => {
      if (typeof atom !== 'object') return results
      if ('library' in atom) return unite(results, callLibrary(atom.library, args, this.call))
      return 'parameters' in atom ? unite(results, this.#enter(atom, args)) : results
    }, [])

  #enter(callee: FunctionDeclaration, args: Value[]): Value[] {
    // A function that calls itself mostly copies or filters its first argument.
    if (this.#frames.length > MAX_CALL_DEPTH || this.#frames.some((frame) => frame.callee === callee))
      return args.slice(0, 1)
    const { identifier, parameters, body } = callee
    const own = identifier?.type === 'MemberExpression' && identifier.indexer === ':' ? args.slice(1) : args
    const names = parameters.filter((parameter) => parameter.type === 'Identifier')
    const frame: Frame = { callee, varargs: own.slice(names.length), results: [] }
    this.#assign(names, own)
    this.#frames.push(frame)
    this.run(body)
    this.#frames.pop()
    return frame.results
  }

  /** Whether control can get past the block. */
  run(block: Statement[]): boolean {
    return block.every((statement) => !this.isExhausted && this.#step(statement))
  }

  #assign(targets: Node[], values: Value[]): void {
    for (const [index, target] of targets.entries()) {
      const value = values[index] ?? []
      if (target.type === 'Identifier')
        this.#variables.set(this.#scopes.variableOf(target) ?? target.name, value)
      if (!isAccess(target)) continue
      const [base, key] = [evaluate(this, target.base), keyValue(this, target)]
      this.noteKey(base, key)
      this.note(target, write(base, key, value, target))
    }
  }

  /** Takes each way from the same start, and goes on with all that they may have left. */
  #either(ways: (() => boolean)[]): boolean {
    const before = this.#variables
    const afters = ways.flatMap((way) => {
      this.#work += before.size / 8
      this.#variables = new Map(before)
      return way() ? [this.#variables] : []
    })
    const [joined = before, ...others] = afters
    for (const other of others)
      for (const [name, value] of other)
        if (joined.get(name) !== value) joined.set(name, union(joined.get(name), value))
    this.#variables = joined
    return afters.length > 0
  }

  /** An outer loop is taken twice, so that one turn sees what the last one left. */
  #loop(names: Identifier[], values: Value[], body: Statement[]): void {
    const turn = (): boolean => {
      this.#assign(names, values)
      return this.run(body)
    }
    const turns = this.#loops++ === 0 ? 2 : 1
    for (let count = 0; count < turns; count++) this.#either([turn, () => true])
    this.#loops--
  }

  /** A loop over the script's own list of names is followed name by name. */
  #unroll(names: Identifier[], turns: Value[][], body: Statement[]): void {
    for (const values of turns) {
      if (++this.#work > MAX_WORK) return
      this.#assign(names, values)
      this.run(body)
    }
  }

  #walk({ variables, iterators, body }: ForGenericStatement): void {
    const [[iterator] = [], table = []] = evaluateList(this, iterators)
    if (typeof iterator === 'object' && 'yields' in iterator) {
      this.#unroll(
        variables,
        iterator.yields.map((each) => [[each]]),
        body,
      )
      return
    }
    const { walks, inOrder } =
      typeof iterator === 'object' && 'walks' in iterator ? iterator : { walks: table, inOrder: false }
    const [fields, tables] = [fieldsIn(walks), tablesIn(walks)]
    const turns = tables.flatMap(({ entries }) => [...entries].map(([key, value]) => [[key], value]))
    const isKnown = fields.length === 0 && tables.every(({ rest }) => rest.length === 0)
    if (isKnown && turns.length > 0 && turns.length <= MAX_UNROLLED) {
      this.#unroll(variables, turns, body)
      return
    }

    const [key] = variables
    // A script that makes use of the keys walks a map, unless it counts with them.
    const keyUses = (key && this.#scopes.variableOf(key)?.references.map(({ node }) => node)) ?? []
    const isMap = keyUses.length > 0 && !body.some((statement) => countsWith(statement, keyUses))
    use(fields, inOrder ? 'list' : isMap ? 'map' : 'collection')
    const ownKeys = tables.map(({ entries, computedKeys }) => [...entries.keys(), ...computedKeys])
    const keys: Value = inOrder
      ? [NUMBER]
      : union(
          fields.map((field) => field.key),
          ...ownKeys,
        )
    this.#loop(variables, [keys, itemsOf(walks)], body)
  }

  #step(statement: Statement): boolean {
    switch (statement.type) {
      case 'LocalStatement':
      case 'AssignmentStatement':
        this.#assign(statement.variables, evaluateList(this, statement.init))
        break
      case 'FunctionDeclaration':
        if (statement.identifier) this.#assign([statement.identifier], [[statement]])
        break
      case 'CallStatement':
        evaluate(this, statement.expression)
        break
      case 'ReturnStatement': {
        const results = evaluateList(this, statement.arguments)
        const frame = this.#frames.at(-1)
        if (frame) frame.results = unite(frame.results, results)
        return false
      }
      case 'DoStatement':
        return this.run(statement.body)
      case 'IfStatement': {
        const ways = statement.clauses.map((clause) => (): boolean => {
          if (clause.type !== 'ElseClause') test(this, clause.condition)
          return this.run(clause.body)
        })
        return this.#either(statement.clauses.at(-1)?.type === 'ElseClause' ? ways : [...ways, () => true])
      }
      case 'WhileStatement':
      case 'RepeatStatement':
        this.#loop([], [], statement.body)
        test(this, statement.condition)
        break
      case 'ForNumericStatement': {
        const [start, end] = [evaluate(this, statement.start), evaluate(this, statement.end)]
        use(union(start, end), 'number')
        const [from, to] = start.length === 1 && end.length === 1 && !statement.step ? [start[0], end[0]] : []
        if (typeof from === 'number' && typeof to === 'number' && from <= to && to - from < MAX_UNROLLED) {
          const turns = Array.from({ length: to - from + 1 }, (_, turn) => [[from + turn]])
          this.#unroll([statement.variable], turns, statement.body)
        } else this.#loop([statement.variable], [[NUMBER]], statement.body)
        break
      }
      case 'ForGenericStatement':
        this.#walk(statement)
    }
    return true
  }
}

/** Whether one of the names is in a sum, or is compared with a number. */
function countsWith(node: Node, names: Node[]): boolean {
  if (node.type === 'BinaryExpression' && names.some((name) => name === node.left || name === node.right)) {
    const isNumber = (side: Node): boolean =>
      side.type === 'NumericLiteral' || side.type === 'UnaryExpression'
    if ('+-*/%'.includes(node.operator) || isNumber(node.left) || isNumber(node.right)) return true
  }
  return childrenOf(node).some((child) => countsWith(child, names))
}

const unite = (a: Value[], b: Value[]): Value[] =>
  Array.from({ length: Math.max(a.length, b.length) }, (_, index) => union(a[index], b[index]))
