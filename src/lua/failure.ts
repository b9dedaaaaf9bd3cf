import type { Range } from '../text/positions.ts'

export type LuaType = 'nil' | 'boolean' | 'number' | 'string' | 'table' | 'function' | 'userdata'

/** The operation that failed, so that nobody has to read it out of Karmada's message. */
export type Cause =
  | { kind: 'index'; type: LuaType; key: string }
  /** `operator` is as in a script: `+`, `..`. */
  | { kind: 'binary'; operator: string; types: [LuaType, LuaType] }
  /** Of `<`, `<=`, `>` or `>=`. The last two have their right side first. */
  | { kind: 'compare'; types: [LuaType, LuaType] }
  | { kind: 'unary'; operator: '#' | '-'; type: LuaType }
  /** `position` starts at 1 and counts `self`. `callee` is the last name at the call. */
  | { kind: 'argument'; callee: string; position: number; expected?: LuaType; type: LuaType }
  | { kind: 'call'; type: LuaType }
  /** A function that Karmada has replaced by an error, by its last name: `gsub`. */
  | { kind: 'refused'; callee: string }
  | { kind: 'loop-bound'; role: 'init' | 'limit' | 'step'; type: LuaType }
  /** Nil or NaN as the key of an assignment. */
  | { kind: 'key'; type: LuaType }

/** What was nil when a script tried to index nil. */
export interface NilPath {
  /** As the script spells it: `obj.status`. */
  path: string
  /** Its last key or name. */
  key?: string
  /** The keys that the table before it had, or the names in scope. */
  keys: string[]
}

/** Why a script did not load or run. All of it is text, not bytes. */
export interface LuaFailure {
  /**
   * `limit` is one of Rulepad's own limits. `entry` means that the function to call is not there. `declined`
   * means that Rulepad cannot know Karmada's answer, which may well be no error.
   */
  kind: 'syntax' | 'runtime' | 'deadline' | 'limit' | 'entry' | 'declined'
  /** Karmada's words, without a traceback or trailing white space. */
  message: string
  /** A syntax error exactly as Go formats it, trailing line break included. */
  raw?: string
  /** The line of the script, also where the message names another line or none. */
  line?: number
  range?: Range
  /** Our own explanation, with `backticks` around code. */
  hint?: string
  /** The text to put in `range`, where that mends the fault. */
  replacement?: string
  cause?: Cause
  /** Of the expression or statement that failed at run time. */
  offsets?: [start: number, end: number]
  nilPath?: NilPath
}
