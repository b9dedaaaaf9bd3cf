import type { LibraryName } from './names.ts'

/** How an older Karmada's Lua differs from the newest, which is `{}`. */
export interface Dialect {
  /** gopher-lua before 1.1. docs/lua.md lists the differences. */
  isOlder?: boolean
  /** Libraries that scripts do not have yet. */
  without?: readonly LibraryName[]
  /** Functions that are not refused yet. Rulepad does not have them, and declines a call. */
  unrefused?: readonly string[]
  takesLongStrings?: boolean
}
