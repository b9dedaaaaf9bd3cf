import type { Frame } from 'fengari-web'
import type { Node } from '../syntax/nodes.ts'
import type { Variable } from '../syntax/scopes.ts'
import type { LuaTable, LuaValue } from '../values.ts'

/** A statement, or an `elseif` or `else`. */
export interface Site {
  node: Node
  /** The function's own locals in scope there, outermost first. */
  locals: readonly Variable[]
  /** The function's loops around it, outermost first. */
  loops: readonly Node[]
}

/** Follows a run. A script is compiled a second time for this, so a plain run pays nothing for it. */
export interface Observer {
  /** Before the top level runs. */
  start?(globals: LuaTable, args: readonly LuaValue[]): void
  /** A function has been called, and its frame is the innermost. */
  enter?(): void
  before(site: Site): void
  /** A loop's body has ended, and it is about to test whether to go on. */
  again?(loop: Site): void
  /** `target` is a variable, a field or a `return`. */
  assigned?(target: Node, value: LuaValue): void
  created?(table: LuaTable): void
  /** An error has been raised in a frame, which still stands. */
  raised?(frame: Frame): void
  /** The entry function has returned. */
  returned?(values: readonly LuaValue[]): void
}
