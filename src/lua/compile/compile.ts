// Turns a parsed script into bytecode for fengari's virtual machine. fengari's own compiler is for Lua 5.3:
// it would need the script rewritten and parsed again, and would blame other lines than gopher-lua.

import type { Dialect } from '../dialect.ts'
import type { LuaFailure } from '../failure.ts'
import { argumentTable, openRegisters } from '../runtime/actions.ts'
import { functionOf } from '../runtime/bridge.ts'
import { op, type Prototype } from '../runtime/bytecode.ts'
import { checkDepth } from '../runtime/frames.ts'
import type { Site } from '../runtime/observer.ts'
import { running } from '../runtime/session.ts'
import { compileFailure } from '../syntax/errors.ts'
import type { Expression, FunctionDeclaration, Node, Statement } from '../syntax/nodes.ts'
import type { Script } from '../syntax/parse.ts'
import { CompileFault, takesDots, type Variable } from '../syntax/scopes.ts'
import { childrenOf } from '../syntax/tree.ts'
import type { ScriptFunction } from '../values.ts'
import { Emitter, type Unit } from './emitter.ts'
import { compileExpression } from './expressions.ts'
import type { FaultyShape } from './faulty-shapes.ts'
import { compileStatement } from './statements.ts'

const usesDots = (node: Node): boolean =>
  node.type === 'VarargLiteral' || (node.type !== 'FunctionDeclaration' && childrenOf(node).some(usesDots))

class FunctionCompiler extends Emitter {
  expression(node: Expression, target: number, free: number): void {
    compileExpression(this, node, target, free)
  }

  statements(body: readonly Statement[]): void {
    for (const node of body) compileStatement(this, node)
  }

  inner(node: FunctionDeclaration): Prototype {
    return new FunctionCompiler(this.unit, node, this).compile()
  }

  compile(): Prototype {
    const { prototype } = this
    const { owner } = prototype
    this.locals = this.script.scopes.parametersOf(owner)
    this.top = this.locals.length
    const arg = takesDots(owner) ? this.locals.at(-1) : undefined
    prototype.is_vararg = takesDots(owner)
    prototype.numparams = arg?.register ?? this.top
    this.preceding.instruction(prototype.is_vararg ? Infinity : this.top - 1)
    this.aside(owner, this.top, checkDepth)
    if (arg) this.compileArg(arg)
    if (this.unit.sites) this.aside(owner, this.top, () => void running().observer?.enter?.())
    this.observeLocals(this.locals.flatMap(({ declaration }) => declaration ?? []))
    this.statements(owner.body)
    this.emit(op.return, owner, 0, 1)
    return prototype
  }

  /** A function that takes `...` and never uses it gets its spare arguments as `arg`. */
  private compileArg({ owner, register, references }: Variable): void {
    if (references.length === 0 || owner.body.some(usesDots)) this.emit(op.loadNil, owner, register)
    else {
      this.emit(op.dots, owner, register, 0)
      this.act(owner, register, () => argumentTable(openRegisters(register)))
    }
  }
}

export interface Compiled {
  main: ScriptFunction
  /** Empty in plain code. */
  sites: readonly Site[]
  shapes: readonly FaultyShape[]
}

/** Only code that is `observed` reports to an Observer. */
export function compile(
  script: Script,
  { isOlder = false }: Dialect,
  observed = false,
): Compiled | LuaFailure {
  const variants = script.compiled as Map<string, Compiled>
  const variant = `${isOlder} ${observed}`
  const known = variants.get(variant)
  if (known) return known
  try {
    const unit: Unit = { script, isOlder, sites: observed ? [] : undefined, shapes: [] }
    const main = functionOf(new FunctionCompiler(unit, script.chunk).compile())
    const compiled = { main, sites: unit.sites ?? [], shapes: unit.shapes }
    variants.set(variant, compiled)
    return compiled
  } catch (error) {
    if (error instanceof CompileFault) return compileFailure(error)
    throw error
  }
}
