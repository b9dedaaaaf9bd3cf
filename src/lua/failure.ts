import type { Range } from '../text/positions.ts'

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
  /** `limit` is one of Rulepad's own limits. `entry` means that the function to call is not there. */
  kind: 'syntax' | 'runtime' | 'deadline' | 'limit' | 'entry'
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
  nilPath?: NilPath
}
