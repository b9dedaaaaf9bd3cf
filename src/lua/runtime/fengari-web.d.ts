// The part of fengari that Rulepad uses. The package's ready-made `L` and `interop` reach JavaScript, and
// are left out on purpose.
declare module 'fengari-web' {
  /** A stack slot. A closure shares the slots of the locals that it captures. */
  export interface Slot {
    type: number
    value: unknown
  }

  interface CallInfo {
    /** The slot of the called function. Its arguments and locals follow. */
    funcOff: number
    previous: CallInfo | null
  }

  export interface State {
    stack: Slot[]
    /** The innermost call. */
    ci: CallInfo
  }

  export interface Frame {
    currentline: number
    linedefined: number
    name: Uint8Array | null
    namewhat: Uint8Array
  }

  export type Native = (state: State) => number

  export interface Lua {
    LUA_OK: number
    LUA_MULTRET: number
    LUA_MASKCOUNT: number
    LUA_TBOOLEAN: number
    LUA_TLIGHTUSERDATA: number
    LUA_TNUMBER: number
    LUA_TSTRING: number
    LUA_TFUNCTION: number
    lua_Debug: new () => Frame
    lua_atnativeerror(state: State, handler: Native): void
    lua_call(state: State, argumentCount: number, resultCount: number): void
    lua_checkstack(state: State, room: number): boolean
    lua_getinfo(state: State, what: Uint8Array, frame: Frame): number
    lua_getlocal(state: State, frame: Frame, position: number): Uint8Array | null
    lua_getstack(state: State, level: number, frame: Frame): number
    lua_gettop(state: State): number
    lua_getupvalue(state: State, index: number, position: number): Uint8Array | null
    lua_newtable(state: State): void
    lua_pcall(state: State, argumentCount: number, resultCount: number, handler: number): number
    lua_pop(state: State, count: number): void
    lua_pushboolean(state: State, value: boolean): void
    lua_pushjsfunction(state: State, native: Native): void
    lua_pushlightuserdata(state: State, value: unknown): void
    lua_pushnil(state: State): void
    lua_pushnumber(state: State, value: number): void
    lua_rawgeti(state: State, index: number, key: number): number
    lua_rawseti(state: State, index: number, key: number): void
    lua_setfield(state: State, index: number, key: Uint8Array): void
    lua_setglobal(state: State, name: Uint8Array): void
    lua_sethook(state: State, hook: () => void, mask: number, count: number): void
    lua_setmetatable(state: State, index: number): void
    lua_settop(state: State, index: number): void
    lua_toboolean(state: State, index: number): boolean
    lua_tolstring(state: State, index: number): Uint8Array
    lua_tonumber(state: State, index: number): number
    lua_topointer(state: State, index: number): object
    lua_toproxy(state: State, index: number): (state: State) => void
    lua_touserdata(state: State, index: number): unknown
    lua_type(state: State, index: number): number
  }

  export interface Auxiliary {
    luaL_newstate(): State
    luaL_loadbuffer(state: State, source: Uint8Array, length: number, name: Uint8Array): number
  }

  const fengari: { lua: Lua; lauxlib: Auxiliary }
  export default fengari
}
