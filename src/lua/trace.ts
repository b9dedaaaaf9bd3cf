import { append, oncePer } from '../text/collections.ts'
import type { LuaType } from './failure.ts'
import { preview } from './preview.ts'
import type { Observer, Site } from './runtime/observer.ts'
import type { Node } from './syntax/nodes.ts'
import type { Script } from './syntax/parse.ts'
import { lastLineOf, lineOf, located, walk } from './syntax/tree.ts'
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

/** A table can change later, so it is previewed at once. In a long loop that would eat the deadline. */
const maxSnapshots = 100
const shownLength = 48

function sortOf(value: LuaValue): Assignment['holds'] {
  if (!(value instanceof LuaTable)) return typeOf(value)
  if (value.get('apiVersion') !== undefined && value.get('metadata') !== undefined) return 'object'
  return isFunction(value.next(undefined)?.[1]) ? 'module' : 'table'
}

/** The last line that runs when a node does: the bodies of blocks and functions are sites of their own. */
function ownLastLine(root: Node): number {
  let last = lastLineOf(root)
  walk(root, (node) => {
    if (!('body' in node)) return true
    const header = 'condition' in node && node.type !== 'RepeatStatement' ? node.condition : undefined
    last = Math.min(last, header ? ownLastLine(header) : lineOf(node))
    return false
  })
  return last
}

/** For each line that can run, in order: the sites that have a part on it. */
const linesOf = oncePer((sites: readonly Site[]): [line: number, sites: Site[]][] => {
  const lines = new Map<number, Site[]>()
  for (const site of sites) {
    for (let line = lineOf(site.node), last = ownLastLine(site.node); line <= last; line++)
      append(lines, line, site)
  }
  return [...lines].sort(([a], [b]) => a - b)
})

export class Tracer implements Observer {
  private readonly reached = new Set<Site>()
  private readonly seen?: Map<Node, { times: number; value: LuaValue; snapshot?: string }>

  constructor(keepsValues: boolean) {
    if (keepsValues) this.seen = new Map()
  }

  before(site: Site): void {
    this.reached.add(site)
  }

  assigned(target: Node, value: LuaValue): void {
    if (!this.seen) return
    const times = (this.seen.get(target)?.times ?? 0) + 1
    const snapshot =
      value instanceof LuaTable && times <= maxSnapshots ? preview(value, shownLength) : undefined
    this.seen.set(target, { times, value, snapshot })
  }

  finish({ source, chunk }: Script, sites: readonly Site[]): Trace {
    const assigned = [...(this.seen ?? [])].flatMap(([target, { times, value, snapshot }]): Assignment[] => {
      const { range, lineStarts } = located(target)
      const name = target.type === 'ReturnStatement' ? 'return' : source.slice(...range)
      // A function that an earlier script left in a global has nothing to say about this one.
      if (name === '_' || lineStarts !== located(chunk).lineStarts) return []
      return [
        {
          line: lineOf(target),
          name,
          value: snapshot ?? preview(value, shownLength),
          holds: sortOf(value),
          times,
        },
      ]
    })
    const lines = linesOf(sites)
    const hasRun = (site: Site): boolean => this.reached.has(site)
    return {
      runnable: lines.map(([line]) => line),
      ran: lines.filter(([, here]) => here.some(hasRun)).map(([line]) => line),
      reached: [...sites.keys()].filter((index) => hasRun(sites[index] as Site)),
      assigned: assigned.sort((a, b) => a.line - b.line),
    }
  }
}
