// What lowered code calls where fengari's own operation would differ from gopher-lua's.
import type { Part, Template } from '../lower/tables.ts'
import { allocate } from '../meter.ts'
import { binaryOperators, concat, lengthOf, NotIndexable, negate, store } from '../operators.ts'
import type { Site } from '../trace.ts'
import { LuaError, LuaTable, LuaUserdata, type LuaValue, typeOf } from '../values.ts'
import { detachClosures, isTooDeep, StackOverflow } from './frames.ts'
import { running } from './session.ts'

const fieldBytes = 64

const contentOf = <Content>(constant: LuaValue): Content => (constant as LuaUserdata).content as Content

class Bundle extends LuaUserdata {}

function index(base: LuaValue, key: LuaValue): LuaValue {
  if (base instanceof LuaTable) {
    base.onRead?.(key, running().line())
    return base.get(key)
  }
  const methods = typeof base === 'string' ? running().environment.strings.get('__index') : undefined
  if (methods instanceof LuaTable) return methods.get(key)
  throw new NotIndexable(base, key)
}

function build(given: LuaValue[]): LuaValue {
  const values =
    given[1] instanceof Bundle
      ? given.flatMap((value) => (value instanceof Bundle ? contentOf<LuaValue[]>(value) : [value]))
      : given
  let next = 1

  function make(part: Part): LuaValue {
    if (typeof part === 'string') return values[next++]
    if ('literal' in part) return part.literal
    allocate(part.fields.length * fieldBytes)
    const table = new LuaTable()
    const items: LuaValue[] = []
    for (const { key, value } of part.fields) {
      if (key) store(table, make(key), make(value))
      else if (value === 'rest') items.push(...values.slice(next))
      else items.push(make(value))
    }
    // After list items, gopher-lua takes the value of a final `key = call()` for one more item.
    const last = part.fields.at(-1)
    if (items.length > 0 && last?.key && last.value === 'rest') items.push(values[next - 1])
    // List items are stored last, so they win over an explicit `[1] =`.
    for (let position = 0; position < items.length; position++) table.set(position + 1, items[position])
    return table
  }

  return make(contentOf<Template>(values[0]))
}

/** These are fengari's only globals. A script cannot name them, since its own globals are fields of `G`. */
export const helpers: Record<string, (values: LuaValue[]) => LuaValue> = {
  enter() {
    if (isTooDeep(1)) throw new StackOverflow(2)
    return undefined
  },
  concat,
  build,
  bundle: (values) => new Bundle(values.slice(0, -1)),
  index: ([base, key]) => index(base, key),
  store: ([base, key, value]) => store(base, key, value),
  receiver([base, key]) {
    index(base, key)
    return base
  },
  operate: ([left, right, operator]) =>
    binaryOperators[operator as keyof typeof binaryOperators](left, right),
  bound([role, value]) {
    if (typeof value !== 'number')
      throw new LuaError(`for statement ${String(role)} must be a number`, {
        kind: 'loop-bound',
        role: role as 'init' | 'limit' | 'step',
        type: typeOf(value),
      })
    return value
  },
  varargs(values) {
    const table = new LuaTable()
    table.list = values
    table.set('n', values.length)
    return table
  },
  detach() {
    detachClosures(1)
    return undefined
  },
  record([site, value]) {
    running().tracer?.record(contentOf<Site>(site), value)
    return value
  },
}

/** One metatable serves every type, so fengari asks these for all but plain arithmetic and real calls. */
export const metamethods: Record<string, (a: LuaValue, b: LuaValue, c: LuaValue) => LuaValue> = {
  __index: index,
  __newindex: store,
  __len: lengthOf,
  __unm: negate,
  __add: binaryOperators['+'],
  __sub: binaryOperators['-'],
  __mul: binaryOperators['*'],
  __div: binaryOperators['/'],
  __mod: binaryOperators['%'],
  __lt: binaryOperators['<'],
  __le: binaryOperators['<='],
  __call(target) {
    throw new LuaError('attempt to call a non-function object', { kind: 'call', type: typeOf(target) })
  },
}
