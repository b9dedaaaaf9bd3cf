import type { LuaType } from './failure.ts'
import { preview } from './preview.ts'
import { isFunction, LuaTable, type LuaValue, typeOf } from './values.ts'

export interface Assignment {
  line: number
  /** The target as the script spells it, or `return`. */
  name: string
  /** A preview of the last value. */
  value: string
  /** An `object` is a table with `apiVersion` and `metadata`, and a `module` one that starts with a function. */
  holds: LuaType | 'object' | 'module'
  times: number
}

export interface Trace {
  /** The lines that hold a statement, or part of one. */
  runnable: number[]
  ran: number[]
  /** A number for each statement or branch that ran, which is the same in every run of the script. */
  reached: number[]
  /** In the order of their lines. */
  assigned: Assignment[]
}

/** A place in a script where something gets a value. */
export interface Site {
  line: number
  name: string
}

/** A table can change later, so it is previewed at once. In a long loop that would eat the deadline. */
const maxSnapshots = 100
const shownLength = 48

function sortOf(value: LuaValue): Assignment['holds'] {
  if (!(value instanceof LuaTable)) return typeOf(value)
  if (value.get('apiVersion') !== undefined && value.get('metadata') !== undefined) return 'object'
  return isFunction(value.next(undefined)?.[1]) ? 'module' : 'table'
}

export class Tracer {
  private readonly seen = new Map<Site, { times: number; value: LuaValue; snapshot?: string }>()

  private readonly keepsValues: boolean

  constructor(keepsValues: boolean) {
    this.keepsValues = keepsValues
  }

  record(site: Site, value: LuaValue): void {
    if (!this.keepsValues) return
    const times = (this.seen.get(site)?.times ?? 0) + 1
    const snapshot =
      value instanceof LuaTable && times <= maxSnapshots ? preview(value, shownLength) : undefined
    this.seen.set(site, { times, value, snapshot })
  }

  /** `statements` holds the first and last line of each statement, and `hasRun` takes its index. */
  finish(statements: readonly [first: number, last: number][], hasRun: (index: number) => boolean): Trace {
    const linesOf = (spans: typeof statements): number[] => {
      const lines = spans.flatMap(([first, last]) =>
        Array.from({ length: last - first + 1 }, (_, i) => first + i),
      )
      return [...new Set(lines)].sort((a, b) => a - b)
    }
    const assigned = [...this.seen].map(([site, { times, value, snapshot }]) => ({
      ...site,
      value: snapshot ?? preview(value, shownLength),
      holds: sortOf(value),
      times,
    }))
    return {
      runnable: linesOf(statements),
      ran: linesOf(statements.filter((_, index) => hasRun(index))),
      reached: [...statements.keys()].filter(hasRun),
      assigned: assigned.sort((a, b) => a.line - b.line),
    }
  }
}
