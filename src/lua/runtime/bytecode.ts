// Lua 5.3 bytecode as fengari's virtual machine holds it, with what Rulepad needs to know about its source.
import type { Slot } from 'fengari-web'
import type { Node } from '../syntax/nodes.ts'
import type { Owner, Variable } from '../syntax/scopes.ts'
import type { LuaValue } from '../values.ts'

/** The opcodes in use. The others work on fengari's own tables, strings and integers. */
export const op = {
  move: 0,
  loadConstant: 1,
  loadBoolean: 3,
  loadNil: 4,
  getUpvalue: 5,
  /** Reads a table in an upvalue, which is how an Action is run. */
  act: 6,
  setUpvalue: 9,
  '+': 13,
  '-': 14,
  '*': 15,
  '/': 18,
  negate: 25,
  not: 27,
  jump: 30,
  '==': 31,
  '<': 32,
  '<=': 33,
  test: 34,
  testSet: 35,
  call: 36,
  tailCall: 37,
  return: 38,
  forLoop: 39,
  forPrepare: 40,
  iteratorLoop: 42,
  closure: 44,
  dots: 45,
} as const

/** An operand with this bit set is the index of a constant, and not a register. */
export const constantBit = 256

/** What the host does for one instruction, because fengari would do it differently from gopher-lua. */
export type Action = () => LuaValue

export interface Instruction {
  opcode: number
  A: number
  B: number
  C: number
  Bx: number
  sBx: number
  /** What an error here is blamed on. */
  node: Node
  /** That of `node`, once it has been asked for. */
  line: number
}

/** A compiled function. The short names are fengari's. */
export class Prototype {
  readonly code: Instruction[] = []
  readonly k: Slot[] = []
  readonly p: Prototype[] = []
  /** The first of every function is `actor`. The others belong to `captures`. */
  readonly upvalues = [{ instack: false, idx: 0 }]
  readonly captures: Variable[] = []
  readonly owner: Owner
  numparams = 0
  is_vararg = false
  maxstacksize = 2

  constructor(owner: Owner) {
    this.owner = owner
  }

  // fengari would reuse the last closure, which makes two functions equal and keeps a run's values alive.
  get cache(): null {
    return null
  }

  set cache(_closure: unknown) {}
}

export interface Closure {
  p: Prototype
  upvals: Slot[]
}
