import type { Expression, IndexExpression, MemberExpression } from 'luaparse'
import { toText } from './bytes.ts'
import type { LuaFailure } from './failure.ts'
import { reportedLine } from './lower/writer.ts'
import type { Script } from './syntax/parse.ts'
import { offsetsOf, rangeOf, walk } from './syntax/tree.ts'
import type { LuaValue } from './values.ts'
import { LuaTable } from './values.ts'

type Field = MemberExpression | IndexExpression

/** The state of a script that has just tried to index nil. */
export interface NilIndex {
  script: Script
  line: number
  key: LuaValue
  locals: ReadonlyMap<string, LuaValue>
  globals: LuaTable
}

const maxKeys = 200
/** The value of an expression that cannot be worked out without running it. */
const unknown = Symbol('unknown')

const isField = (node: { type: string }): node is Field =>
  node.type === 'MemberExpression' || node.type === 'IndexExpression'

const keyOf = (field: Field, at: NilIndex): LuaValue | typeof unknown =>
  field.type === 'MemberExpression' ? field.identifier.name : evaluate(field.index, at)

function evaluate(node: Expression, at: NilIndex): LuaValue | typeof unknown {
  if (node.type === 'StringLiteral' || node.type === 'NumericLiteral') return node.value
  if (node.type === 'Identifier') {
    if (!at.script.scopes.variableOf(node)) return at.globals.get(node.name)
    return at.locals.has(node.name) ? at.locals.get(node.name) : unknown
  }
  if (!isField(node)) return unknown
  const base = evaluate(node.base, at)
  const key = keyOf(node, at)
  if (base === unknown || key === unknown) return unknown
  // A string has no fields but its methods. Indexing any other value would have failed before this one.
  return base instanceof LuaTable ? base.get(key) : typeof base === 'string' ? undefined : unknown
}

/** The expression that was nil: among the line's fields with the failing key, one whose base is nil now. */
function findNil(at: NilIndex): Expression | undefined {
  const bases: Expression[] = []
  walk(at.script.chunk, (node) => {
    if (!isField(node) || reportedLine(node) !== at.line) return
    const key = keyOf(node, at)
    if (key === at.key || key === unknown) bases.push(node.base)
  })
  const unsure = bases.filter((base) => evaluate(base, at) === unknown)
  return (
    bases.find((base) => evaluate(base, at) === undefined) ?? (unsure.length === 1 ? unsure[0] : undefined)
  )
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

export function explainNilIndex(at: NilIndex): Pick<LuaFailure, 'nilPath' | 'hint' | 'range'> {
  const found = findNil(at)
  if (!found) return {}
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
