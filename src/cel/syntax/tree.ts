// The syntax tree has cel-go's shape: operators are calls such as `_+_`, and macros are already loops.
import type { Value } from '../runtime/values.ts'

interface Literal {
  kind: 'literal'
  value: Value
}

interface Name {
  kind: 'name'
  name: string
}

interface Select<Child> {
  kind: 'select'
  operand: Child
  field: string
  /** `has(operand.field)` */
  testOnly: boolean
}

interface Call<Child> {
  kind: 'call'
  name: string
  /** Whether the first argument was written before a dot. */
  isMethod: boolean
  args: Child[]
}

interface ListLiteral<Child> {
  kind: 'list'
  items: { value: Child; optional: boolean }[]
}

interface MapLiteral<Child> {
  kind: 'map'
  entries: { key: Child; value: Child; optional: boolean }[]
}

/** Sets `accumulator` to `init`, then to `step` for each element of `range` while `condition` holds. */
interface Loop<Child> {
  kind: 'loop'
  range: Child
  /** One, or a key or index and then a value. */
  variables: string[]
  accumulator: string
  init: Child
  condition: Child
  step: Child
  result: Child
}

export type Tree<Note> = Note &
  (
    | Literal
    | Name
    | Select<Tree<Note>>
    | Call<Tree<Note>>
    | ListLiteral<Tree<Note>>
    | MapLiteral<Tree<Note>>
    | Loop<Tree<Note>>
  )

export interface Written {
  /** Where cel-go points for errors: the operator, the dot or the opening bracket. */
  at: number
  /** All of its text. Absent for `!`, `&&`, `||`, `?:` and for what a macro adds. */
  span?: [start: number, end: number]
}

export type Expr = Tree<Written>

export type Of<Node, Kind extends Expr['kind']> = Extract<Node, { kind: Kind }>

export const literal = (at: number, value: Value): Expr => ({ kind: 'literal', at, value })

export const call = (at: number, name: string, ...args: Expr[]): Expr => ({
  kind: 'call',
  at,
  name,
  isMethod: false,
  args,
})

export function childrenOf<Note>(node: Tree<Note>): Tree<Note>[] {
  switch (node.kind) {
    case 'select':
      return [node.operand]
    case 'call':
      return node.args
    case 'list':
      return node.items.map(({ value }) => value)
    case 'map':
      return node.entries.flatMap(({ key, value }) => [key, value])
    case 'loop':
      return [node.range, node.init, node.condition, node.step, node.result]
    default:
      return []
  }
}

/** `a.b.c` as text, if the node is only names and dots. */
export function dottedName(node: Expr): string | undefined {
  if (node.kind === 'name') return node.name
  if (node.kind !== 'select' || node.testOnly) return undefined
  const prefix = dottedName(node.operand)
  return prefix && `${prefix}.${node.field}`
}
