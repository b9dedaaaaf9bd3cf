import type { InputName } from '../../karmada/operations.ts'
import type { FunctionDeclaration, Node } from '../../lua/syntax/nodes.ts'
import { EACH, type Steps } from '../../resource/steps.ts'
import type { Scalar, Usage, Use } from '../../resource/usage.ts'

/** A loop such as `node = node.next` would otherwise descend for ever. */
const MAX_DEPTH = 16
const MAX_ATOMS = 64

/** A place in an input, with what one script does to it. */
export class InputField implements Usage {
  readonly input: InputName
  readonly steps: Steps
  readonly parent: InputField | undefined
  readonly children = new Map<Steps[number], InputField>()
  readonly uses = new Set<Use>()
  readonly constants = new Set<Scalar>()
  readonly patterns = new Set<string>()
  readonly peers = new Set<string>()
  goType?: string
  /** The accesses that read it, and those that assign to it. */
  readonly reads = new Set<Node>()
  readonly writes = new Set<Node>()
  /** What the script puts there. */
  stored: Value = []
  readonly asNumber = new Derived(this, 'number')
  readonly asString = new Derived(this, 'string')
  readonly key = new Derived(this, 'key')

  constructor(input: InputName, steps: Steps = [], parent?: InputField) {
    this.input = input
    this.steps = steps
    this.parent = parent
  }

  child(step: Steps[number]): InputField | undefined {
    if (!this.children.has(step) && this.steps.length < MAX_DEPTH)
      this.children.set(step, new InputField(this.input, [...this.steps, step], this))
    return this.children.get(step)
  }

  /** The field at these steps below it, if the script names it. */
  at(steps: Steps): InputField | undefined {
    return steps.reduce<InputField | undefined>((field, step) => field?.children.get(step), this)
  }

  /** Each before its children. */
  descendants(): InputField[] {
    return [...this.children.values()].flatMap((child) => [child, ...child.descendants()])
  }
}

/** A number or a text that is computed from a field, or a key that `pairs` finds in it. */
export class Derived {
  readonly field: InputField
  readonly type: 'number' | 'string' | 'key'

  constructor(field: InputField, type: Derived['type']) {
    this.field = field
    this.type = type
  }
}

/** A table that the script builds. */
export class Table {
  readonly entries = new Map<Scalar, Value>()
  /** Where each key is first spelled. */
  readonly spellings = new Map<Scalar, Node>()
  /** The values under keys that are computed, and those keys. */
  rest: Value = []
  computedKeys: Value = []
  /** Its length, while it is a list as its constructor wrote it. */
  length: number | undefined

  values(): Value {
    return union(...this.entries.values(), this.rest)
  }
}

export type Atom =
  | Scalar
  | InputField
  | Derived
  | Table
  | FunctionDeclaration
  | { library: string }
  | { walks: Value; inOrder: boolean }
  | { yields: string[] }
  | typeof NUMBER

/** All that an expression may be. It is empty if that is nil, or not known. */
export type Value = readonly Atom[]

/** What is known to be nil, told from the unknown by its identity. */
export const NIL: Value = []

/** Some number, such as a loop's counter. */
export const NUMBER = Symbol('number')

export function union(...values: (Value | undefined)[]): Value {
  const filled = values.filter((value): value is Value => !!value?.length)
  if (filled.every((value) => value === filled[0])) return filled[0] ?? []
  return [...new Set(filled.flat())].slice(0, MAX_ATOMS)
}

export const isConstant = (atom: Atom): atom is Scalar => typeof atom !== 'object' && atom !== NUMBER

export const fieldsIn = (value: Value): InputField[] => value.filter((atom) => atom instanceof InputField)

export const tablesIn = (value: Value): Table[] => value.filter((atom) => atom instanceof Table)

/** The fields that a value is, or is computed from. */
export const sourcesOf = (value: Value): InputField[] =>
  value.flatMap((atom) =>
    atom instanceof InputField ? atom : atom instanceof Derived && atom.type !== 'key' ? atom.field : [],
  )

export function use(value: Value | undefined, ...uses: Use[]): void {
  for (const field of fieldsIn(value ?? [])) for (const each of uses) field.uses.add(each)
}

const isNumber = (atom: Atom): boolean =>
  atom === NUMBER || typeof atom === 'number' || (atom instanceof Derived && atom.type === 'number')

/** Notes what each side says about the other. */
export function compare(a: Value, b: Value): void {
  for (const [one, other] of [
    [a, b],
    [b, a],
  ] as const) {
    const constants = other.filter(isConstant)
    if (other.some(isNumber)) use(one, 'numeric')
    for (const field of sourcesOf(one)) {
      for (const constant of constants) field.constants.add(constant)
      for (const peer of sourcesOf(other)) {
        const key = peer.steps.at(-1)
        if (key && key !== field.steps.at(-1)) field.peers.add(key)
      }
    }
    for (const atom of one) {
      if (!(atom instanceof Derived && atom.type === 'key')) continue
      for (const key of constants) if (typeof key === 'string') atom.field.child(key)?.uses.add('read')
    }
  }
}

/** Which children of a field a key may select. */
function childrenAt(field: InputField, key: Value): InputField[] {
  const names = key.filter((atom) => typeof atom === 'string')
  const isPosition = key.some(isNumber)
  if (isPosition) field.uses.add('list')
  else if (sourcesOf(key).length > 0) field.uses.add('map')
  const isAny = isPosition || key.some((atom) => atom instanceof InputField || atom instanceof Derived)
  return [...names, ...(isAny ? ([EACH] as const) : [])].flatMap((step) => field.child(step) ?? [])
}

export function read(base: Value, key: Value, node?: Node): Value {
  const constants = key.filter(isConstant)
  const isExact = constants.length > 0 && constants.length === key.length
  return union(
    ...base.map((atom): Value => {
      if (atom instanceof InputField) {
        const children = childrenAt(atom, key)
        use(children, 'read')
        if (node) for (const child of children) child.reads.add(node)
        return union(children, ...children.map((child) => child.stored))
      }
      if (typeof atom === 'object' && 'library' in atom)
        return constants.map((name) => ({ library: `${atom.library}.${name}` }))
      if (!(atom instanceof Table)) return []
      // `RANK[phase]` compares the phase with the keys, and `byType.Ready` the types with "Ready".
      if (!key.some(isNumber))
        compare(
          key,
          [...atom.entries.keys()].filter((each) => typeof each === 'string'),
        )
      if (!isExact) return atom.values()
      compare(atom.computedKeys, constants)
      return union(...constants.map((each) => atom.entries.get(each)), atom.rest)
    }),
  )
}

/** Gives the fields that are written. */
export function write(base: Value, key: Value, value: Value, node?: Node): InputField[] {
  const constants = key.filter(isConstant)
  const children = fieldsIn(base).flatMap((field) => childrenAt(field, key))
  for (const child of children) {
    if (node) child.writes.add(node)
    child.stored = union(child.stored, value)
  }
  for (const table of value === NIL ? [] : tablesIn(base)) {
    table.length = undefined
    for (const each of constants) {
      table.entries.set(each, union(table.entries.get(each), value))
      if (node && !table.spellings.has(each)) table.spellings.set(each, node)
    }
    if (constants.length > 0 && constants.length === key.length) continue
    table.rest = union(table.rest, value)
    table.computedKeys = union(table.computedKeys, key)
  }
  return children
}

/** The items of a list, or the values of a map. */
export function itemsOf(value: Value): Value {
  const items = fieldsIn(value).flatMap((field) => field.child(EACH) ?? [])
  use(items, 'read')
  return union(items, ...tablesIn(value).map((table) => table.values()))
}
