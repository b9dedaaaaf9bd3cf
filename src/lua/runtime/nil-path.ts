import { toText } from '../bytes.ts'
import type { LuaFailure } from '../failure.ts'
import type { Expression, Node } from '../syntax/nodes.ts'
import type { Script } from '../syntax/parse.ts'
import { type Field, isField, offsetsOf, rangeOf } from '../syntax/tree.ts'
import { LuaTable, type LuaValue } from '../values.ts'
import type { Fault } from './fault.ts'

/** The state of a script that has just tried to index nil. */
interface NilIndex {
  script: Script
  local: NonNullable<Fault['local']>
  globals: LuaTable
}

const maxKeys = 200
/** The value of an expression that cannot be worked out without running it. */
const unknown = Symbol('unknown')

const unknowable = { value: unknown } as const

const keyOf = (field: Field, at: NilIndex): LuaValue | typeof unknown =>
  field.type === 'MemberExpression' ? field.identifier.name : evaluate(field.index, at)

function evaluate(node: Expression, at: NilIndex): LuaValue | typeof unknown {
  if (node.type === 'StringLiteral' || node.type === 'NumericLiteral') return node.value
  if (node.type === 'Identifier') {
    const variable = at.script.scopes.variableOf(node)
    return variable ? (at.local(variable) ?? unknowable).value : at.globals.get(node.name)
  }
  if (!isField(node)) return unknown
  const base = evaluate(node.base, at)
  const key = keyOf(node, at)
  if (base === unknown || key === unknown) return unknown
  // A string has no fields but its methods. Indexing any other value would have failed before this one.
  return base instanceof LuaTable ? base.get(key) : typeof base === 'string' ? undefined : unknown
}

/** For a local that is assigned only by its declaration: the field that it was read from. */
function originOf(node: Expression, at: NilIndex): Expression | undefined {
  const variable = node.type === 'Identifier' ? at.script.scopes.variableOf(node) : undefined
  if (variable?.declaredBy.type !== 'LocalStatement' || variable.references.some(({ write }) => write))
    return undefined
  const { variables, init } = variable.declaredBy
  const origin = variable.declaration && init[variables.indexOf(variable.declaration)]
  return origin && isField(origin) ? origin : undefined
}

const keysOf = (table: unknown): string[] =>
  table instanceof LuaTable
    ? table
        .entries()
        .flatMap(([key]) => (typeof key === 'string' ? [toText(key)] : []))
        .slice(0, maxKeys)
    : []

export function explainNilIndex(failed: Node, at: NilIndex): Pick<LuaFailure, 'nilPath' | 'hint' | 'range'> {
  if (!isField(failed)) return {}
  const found = failed.base
  const textOf = (node: Expression): string => at.script.source.slice(...offsetsOf(node)).replace(/\s+/g, ' ')
  const origin = originOf(found, at)
  const node = origin ?? found
  const path = textOf(node)
  const place = {
    range: rangeOf(found),
    hint: origin ? `\`${textOf(found)}\` is nil, because \`${path}\` is.` : `\`${path}\` is nil.`,
  }
  if (isField(node)) {
    const key = keyOf(node, at)
    const keys = keysOf(evaluate(node.base, at))
    return { ...place, nilPath: { path, key: typeof key === 'string' ? toText(key) : undefined, keys } }
  }
  const global = at.script.scopes.globals.find((reference) => reference.node === node)
  const named = global ? { key: path, keys: [...global.visible(), ...keysOf(at.globals)] } : { keys: [] }
  return { ...place, nilPath: { path, ...named } }
}
