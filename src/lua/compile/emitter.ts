import { NewSlot, register, slotOf, tags } from '../runtime/bridge.ts'
import { type Action, constantBit, type Instruction, op, Prototype } from '../runtime/bytecode.ts'
import type { Site } from '../runtime/observer.ts'
import { running } from '../runtime/session.ts'
import type {
  Expression,
  FunctionDeclaration,
  Identifier,
  LabelStatement,
  Node,
  Statement,
} from '../syntax/nodes.ts'
import type { Script } from '../syntax/parse.ts'
import { type Owner, registerOverflow, type Variable } from '../syntax/scopes.ts'
import type { LuaValue } from '../values.ts'
import { declineShape, type FaultyShape } from './faulty-shapes.ts'
import { Preceding } from './preceding.ts'

/** A register, or a constant. */
export type Operand = number | { value: LuaValue }

export const operandValue = (operand: Operand): LuaValue =>
  typeof operand === 'number' ? register(operand) : operand.value

/** The first free register once `operand`, made when `free` was, has to be kept. */
export const after = (operand: Operand, free: number): number => (operand === free ? free + 1 : free)

/** A place in the code, which can be jumped to before it is known. */
export class Label {
  at: number | undefined
  readonly jumps: Instruction[] = []
}

/** What the functions of one script share while it is compiled. */
export interface Unit {
  script: Script
  /** Compiles as gopher-lua did before 1.1. */
  isOlder: boolean
  /** Only in code for an Observer. */
  sites: Site[] | undefined
  shapes: FaultyShape[]
}

/** The state of one function while it is compiled. Values go to the registers that gopher-lua gives them. */
export abstract class Emitter {
  readonly unit: Unit
  readonly script: Script
  readonly prototype: Prototype
  readonly preceding = new Preceding()
  readonly labels = new Map<LabelStatement, Label>()
  locals: Site['locals'] = []
  loops: Site['loops'] = []
  /** The first register above the locals. */
  top = 0
  /** Where `break` goes, its loop, and the loop's first register. */
  exit?: { label: Label; base: number; loop: Node }
  /** gopher-lua keeps one constant for 0 and -0, whichever the function has first. */
  zero?: number
  private readonly outer: Emitter | undefined

  constructor(unit: Unit, owner: Owner, outer?: Emitter) {
    this.unit = unit
    this.script = unit.script
    this.prototype = new Prototype(owner)
    this.outer = outer
  }

  /** Puts one value in `target`, and may use the registers from `free` up. */
  abstract expression(node: Expression, target: number, free: number): void
  abstract statements(body: readonly Statement[]): void
  abstract inner(node: FunctionDeclaration): Prototype

  /** An instruction that stands for one of gopher-lua's. */
  emit(opcode: number, node: Node, A: number, B = 0, C = 0): Instruction {
    this.preceding.instruction(opcode === op.call ? Infinity : A)
    return this.write(opcode, node, A, B, C)
  }

  protected write(opcode: number, node: Node, A: number, B = 0, C = 0): Instruction {
    this.reserve(A, node)
    const instruction = { opcode, A, B, C, Bx: B, sBx: 0, node, line: 0 }
    this.prototype.code.push(instruction)
    return instruction
  }

  reserve(highest: number, node: Node): void {
    if (highest < this.prototype.maxstacksize) return
    if (highest >= constantBit) throw registerOverflow(this.prototype.owner, node)
    this.prototype.maxstacksize = highest + 1
  }

  private constant(slot: Prototype['k'][number]): number {
    const { k } = this.prototype
    // An index that has the bit set could not be told from one that has not.
    if (k.length & constantBit) k.length += constantBit
    return k.push(slot) - 1
  }

  /** As the B or C of an instruction. */
  encode(operand: Operand): number {
    return typeof operand === 'number' ? operand : this.constant(slotOf(operand.value)) | constantBit
  }

  load(node: Node, target: number, operand: Operand): void {
    if (typeof operand === 'number') this.emit(op.move, node, target, operand)
    else if (operand.value === undefined) this.loadNil(node, target)
    else this.emit(op.loadConstant, node, target, this.constant(slotOf(operand.value)))
  }

  loadNil(node: Node, first: number, last = first): void {
    if (this.preceding.spoilsNils(first, last)) this.decline({ kind: 'merged-nil', node })
    this.reserve(last, node)
    this.write(op.loadNil, node, first, last - first)
  }

  /** Has the host run `action`, and put its result in `target`. */
  act(node: Node, target: number, action: Action): void {
    this.preceding.instruction(target)
    this.aside(node, target, action)
  }

  /** The same for Rulepad's own bookkeeping, for which gopher-lua has no instruction. */
  aside(node: Node, target: number, action: Action): void {
    this.write(op.act, node, target, 0, this.constant(new NewSlot(tags.native, action)) | constantBit)
  }

  /** Ends any run that comes here. */
  decline(shape: FaultyShape): void {
    this.unit.shapes.push(shape)
    this.aside(shape.node, this.top, () => declineShape(shape.kind))
  }

  /** gopher-lua follows a jump back to another jump, and takes that one's distance for the number of a label. */
  checkJump(node: Node): void {
    if (this.preceding.startsLoop) this.decline({ kind: 'leading-jump', node })
    this.preceding.instruction()
  }

  /** `opcode` is one of those that jump. A plain jump first detaches closures from register `A - 1` up. */
  jump(node: Node, label: Label, opcode: number = op.jump, A = 0): void {
    if (opcode === op.jump && label.at === undefined) this.checkJump(node)
    const instruction = this.emit(opcode, node, A)
    instruction.sBx = (label.at ?? 0) - this.prototype.code.length
    if (label.at === undefined) label.jumps.push(instruction)
  }

  place(label = new Label()): Label {
    label.at = this.prototype.code.length
    for (const jump of label.jumps) jump.sBx += label.at
    if (label.jumps.length > 0) this.preceding.jumpTarget()
    return label
  }

  /** The register of a node that is a local of this function. */
  registerOf(node: Node): number | undefined {
    const variable = node.type === 'Identifier' ? this.script.scopes.variableOf(node) : undefined
    return variable?.owner === this.prototype.owner ? variable.register : undefined
  }

  upvalueOf(variable: Variable): number {
    const { captures, upvalues } = this.prototype
    if (!captures.includes(variable)) {
      const outer = this.outer as Emitter
      const instack = variable.owner === outer.prototype.owner
      upvalues.push({ instack, idx: instack ? variable.register : outer.upvalueOf(variable) })
      captures.push(variable)
    }
    return captures.indexOf(variable) + 1
  }

  declare(names: readonly Identifier[]): void {
    this.locals = this.locals.concat(names.map((name) => this.script.scopes.variableOf(name) as Variable))
    this.top += names.length
  }

  /** Gives closures their own copies of the locals from a register up. */
  close(node: Node, base: number): void {
    if (this.locals.some(({ captured, register }) => captured && register >= base))
      this.emit(op.jump, node, base + 1)
  }

  /** The locals that `compile` declares end with it. */
  scoped(node: Node, compile: () => void): void {
    const { locals, top } = this
    compile()
    if (this.locals !== locals) this.close(node, top)
    this.locals = locals
    this.top = top
  }

  observeSite(node: Node, event: 'before' | 'again' = 'before'): void {
    const { sites } = this.unit
    if (!sites) return
    const site = { node, locals: this.locals, loops: this.loops }
    if (event === 'again') this.aside(node, this.top, () => void running().observer?.again?.(site))
    else {
      sites.push(site)
      this.aside(node, this.top, () => void running().observer?.before(site))
    }
  }

  observeValue(target: Node, value: Operand, free = this.top): void {
    if (this.unit.sites)
      this.aside(target, free, () => void running().observer?.assigned?.(target, operandValue(value)))
  }

  observeLocals(names: readonly Identifier[]): void {
    if (this.unit.sites) for (const name of names) this.observeValue(name, this.registerOf(name) as number)
  }
}
