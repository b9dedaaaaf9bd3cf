// The part of fengari that Rulepad uses. The package's ready-made `L` and `interop` reach JavaScript, and
// are left out on purpose. The fields of these objects are fengari's internals, so its version is pinned.
declare module 'fengari-web' {
  /** A register or constant. A closure shares the slots of the locals that it captures. */
  export interface Slot {
    type: number
    value: unknown
  }

  /** A call in progress. */
  export interface Frame {
    /** The called function, and its place on the stack. The outermost frame has none. */
    func?: Slot
    funcOff: number
    /** For script code: the place of register 0, and the index of the next instruction. */
    l_base: number
    l_savedpc: number
    top: number
    previous: Frame | null
  }

  export interface State {
    stack: Slot[]
    top: number
    /** The innermost call. */
    ci: Frame
  }

  export type Native = () => number

  export interface Lua {
    LUA_OK: number
    LUA_MULTRET: number
    LUA_MASKCOUNT: number
    lua_atnativeerror(state: State, handler: Native): void
    lua_call(state: State, argumentCount: number, resultCount: number): void
    lua_checkstack(state: State, room: number): boolean
    lua_newstate(): State
    lua_newtable(state: State): void
    lua_pcall(state: State, argumentCount: number, resultCount: number, handler: number): number
    lua_pushjsfunction(state: State, native: Native): void
    lua_setfield(state: State, index: number, key: Uint8Array): void
    lua_sethook(state: State, hook: () => void, mask: number, count: number): void
    lua_setmetatable(state: State, index: number): void
    lua_settop(state: State, index: number): void
  }

  const fengari: { lua: Lua }
  export default fengari
}
