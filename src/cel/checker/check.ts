import type { Environment } from '../dialects.ts'
import type { Overload } from '../overloads.ts'
import { type Issue, NotChecked } from '../problems.ts'
import { type Need, needs } from '../releases.ts'
import { typeNameOf } from '../runtime/values.ts'
import { RESERVED_WORDS } from '../schema/escaping.ts'
import { dottedName, type Expr, type Of, type Tree, type Written } from '../syntax/tree.ts'
import { noOverloadMessage, oldestNeed, resolveOverloads } from './resolve-overloads.ts'
import {
  BOOL,
  DYN,
  ERROR,
  formatType,
  INT,
  isDyn,
  isOptional,
  listOf,
  makeType,
  mapOf,
  optionalOf,
  paramOf,
  parseTypes,
  type Type,
} from './types.ts'
import { moreGeneral, Unifier } from './unify.ts'

/** A call has the overloads that fit it: several, where an argument is `dyn`. */
export type Checked = Tree<Written & { type: Type; overloads?: Overload[] }>

type Scope = ReadonlyMap<string, Type>

/** `optMap` repeats its target, so a chain of them doubles the tree at every link. */
const MAX_NODES = 100_000

const NAMED_TYPES =
  'bool bytes double duration int list<A> map<A, B> null_type string timestamp type uint optional IP CIDR'
const TYPE_NAMES: Scope = new Map(
  parseTypes(NAMED_TYPES).map((type) => [type.name, makeType('type', [type])]),
)

/** The 1.34 list extension, which new rules cannot use yet. */
const LIST_EXTENSION = ['distinct', 'flatten', 'range', 'reverse', 'slice', 'sort', 'sortBy']

/** Types an expression as cel-go does, going on after an error to report the others. */
export class Checker {
  readonly issues: Issue[] = []
  readonly needs = new Set<Need>()
  /** The variables of the environment that are used. */
  readonly names = new Set<string>()
  private readonly unifier = new Unifier()
  private readonly nodes: Checked[] = []

  constructor(private readonly environment: Environment) {}

  run(root: Expr): Checked {
    const checked = this.check(root, new Map())
    for (const node of this.nodes) node.type = this.unifier.settle(node.type)
    return checked
  }

  private check(node: Expr, scope: Scope): Checked {
    const checked = this.typed(node, scope)
    if (this.nodes.push(checked) > MAX_NODES)
      throw new NotChecked('its macros expand to too large an expression')
    return checked
  }

  private typed(node: Expr, scope: Scope): Checked {
    switch (node.kind) {
      case 'literal':
        return { ...node, type: makeType(typeNameOf(node.value)) }
      case 'name':
        return { ...node, type: this.lookUp(node.name, scope) ?? this.undeclared(node) }
      case 'select': {
        const name = dottedName(node) ?? ''
        const named = TYPE_NAMES.get(name)
        if (named) return { kind: 'name', at: node.at, name, type: named }
        const operand = this.check(node.operand, scope)
        const type = this.fieldType(node.at, operand, node.field, false)
        return { ...node, operand, type: node.testOnly ? BOOL : type }
      }
      case 'call':
        return this.call(node, scope)
      case 'list': {
        const items = node.items.map((item) => ({ ...item, value: this.check(item.value, scope) }))
        return { ...node, items, type: listOf(this.join(items.map((item) => this.elementType(item)))) }
      }
      case 'map': {
        const entries = node.entries.map((entry) => ({
          ...entry,
          key: this.check(entry.key, scope),
          value: this.check(entry.value, scope),
        }))
        const keyType = this.join(entries.map(({ key }) => key.type))
        return {
          ...node,
          entries,
          type: mapOf(keyType, this.join(entries.map((entry) => this.elementType(entry)))),
        }
      }
      case 'loop':
        return this.loop(node, scope)
    }
  }

  private lookUp(name: string, scope: Scope): Type | undefined {
    if (scope.has(name)) return scope.get(name)
    const variable = this.environment.variables.get(name)
    if (variable) this.names.add(name)
    return variable ?? TYPE_NAMES.get(name)
  }

  private fieldType(at: number, operand: Checked, field: string, isAsked: boolean): Type {
    const written = this.unifier.resolve(operand.type)
    const owner = isOptional(written) ? paramOf(written) : written
    let type = DYN
    if (owner.name === 'map') type = paramOf(owner, 1)
    else if (owner.field) {
      type = owner.field(field) ?? this.refuse(at, `undefined field '${field}'`)
      if (RESERVED_WORDS.has(field)) this.needs.add(needs.plainKeywords)
    } else if (owner.kind === 'struct')
      type = this.refuse(at, `unexpected failed resolution of '${owner.name}'`)
    else if (owner.kind === 'variable') this.unifier.fit([DYN], [owner])
    else if (!isDyn(owner) && owner !== ERROR)
      this.refuse(at, `type '${formatType(owner)}' does not support field selection`)
    return this.unifier.resolve(isAsked || isOptional(written) ? optionalOf(type) : type)
  }

  private call(node: Of<Expr, 'call'>, scope: Scope): Checked {
    const functions = this.environment.dialect.functions()
    const [first, ...rest] = node.args
    const qualified = node.isMethod && first ? `${dottedName(first)}.${node.name}` : ''
    if (functions.has(qualified))
      return this.call({ ...node, name: qualified, isMethod: false, args: rest }, scope)

    const args = node.args.map((arg) => this.check(arg, scope))
    const declared = functions.get(node.name)
    if (!declared) {
      if (LIST_EXTENSION.includes(node.name) && args[0]?.type.name !== 'string')
        this.needs.add(needs.listExtension)
      return { ...node, args, type: this.undeclared(node) }
    }
    const { type, overloads } = this.resolveCall(node, args, declared)
    const need = oldestNeed(overloads)
    if (need) this.needs.add(need)
    return { ...node, args, type, overloads }
  }

  private resolveCall(
    { at, name, isMethod }: Of<Expr, 'call'>,
    args: Checked[],
    declared: Overload[],
  ): { type: Type; overloads: Overload[] } {
    const [operand, field] = args
    if (name === '_?._' && operand && field?.kind === 'literal') {
      return { type: this.fieldType(at, operand, String(field.value), true), overloads: declared }
    }
    if (name === '_&&_' || name === '_||_') {
      return {
        type: args.map((arg) => this.expect(arg, BOOL)).includes(false) ? ERROR : BOOL,
        overloads: declared,
      }
    }
    const shape = { name, isMethod, argTypes: args.map((arg) => arg.type) }
    const { type, overloads } = resolveOverloads(shape, declared, this.unifier)
    return { type: type ?? this.refuse(at, noOverloadMessage(shape, this.unifier)), overloads }
  }

  private elementType({ value, optional }: { value: Checked; optional: boolean }): Type {
    if (!optional) return value.type
    this.needs.add(needs.optionals)
    if (isOptional(value.type)) return paramOf(value.type)
    if (!isDyn(value.type)) this.issues.push(typeMismatch(value.at, optionalOf(value.type), value.type))
    return value.type
  }

  private join(types: Type[]): Type {
    if (types.length === 0) return this.unifier.fresh()
    return types.reduce((joined, type) =>
      this.unifier.fit([joined], [type]) ? moreGeneral(joined, type) : DYN,
    )
  }

  private loop(node: Of<Expr, 'loop'>, scope: Scope): Checked {
    const range = this.check(node.range, scope)
    const init = this.check(node.init, scope)
    if (node.variables.length === 2) this.needs.add(needs.twoVariables)
    const types = this.variableTypes(range, node.variables.length)
    const outer = new Map([...scope, [node.accumulator, init.type]])
    const inner = new Map([...outer, ...node.variables.map((name, i) => [name, types[i] ?? DYN] as const)])
    const condition = this.check(node.condition, inner)
    const step = this.check(node.step, inner)
    if (!this.unifier.fit([init.type], [step.type]))
      this.issues.push(typeMismatch(step.at, init.type, step.type))
    const result = this.check(node.result, outer)
    return { ...node, range, init, condition, step, result, type: this.unifier.resolve(result.type) }
  }

  private variableTypes(range: Checked, count: number): readonly Type[] {
    const type = this.unifier.resolve(range.type)
    if (type.name === 'list') return count === 2 ? [INT, paramOf(type)] : type.params
    if (type.name === 'map') return type.params
    if (type.kind === 'variable') this.unifier.fit([DYN], [type])
    if (isDyn(type) || type === ERROR || type.kind === 'variable') return [DYN, DYN]
    this.refuse(
      range.at,
      `expression of type '${formatType(type)}' cannot be range of a comprehension (must be list, map, or dynamic)`,
    )
    return [ERROR, ERROR]
  }

  private expect(node: Checked, type: Type): boolean {
    const fits = this.unifier.fit([node.type], [type])
    if (!fits) this.issues.push(typeMismatch(node.at, type, node.type))
    return fits
  }

  private undeclared({ at, name }: { at: number; name: string }): Type {
    return this.refuse(at, `undeclared reference to '${name}' (in container '')`)
  }

  private refuse(at: number, message: string): Type {
    this.issues.push({ message, at })
    return ERROR
  }
}

export const typeMismatch = (at: number, expected: Type, found: Type): Issue => ({
  message: `expected type '${formatType(expected)}' but found '${formatType(found)}'`,
  at,
})
