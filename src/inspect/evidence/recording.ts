import type { Args, Run } from '../../karmada/types.ts'
import type { Path } from '../../kube/json.ts'
import { toBytes } from '../../lua/bytes.ts'
import type { Observer } from '../../lua/runtime/observer.ts'
import type { Expression, Identifier, Node } from '../../lua/syntax/nodes.ts'
import { offsetsOf } from '../../lua/syntax/tree.ts'
import { LuaTable, type LuaValue } from '../../lua/values.ts'
import { oncePer } from '../../text/collections.ts'
import type { Runner } from '../fixes/prove.ts'
import { contains, isAccess, keyOf } from '../source/nodes.ts'
import type { Source } from '../source/source.ts'

/** One store into a table. */
export interface Write {
  table: LuaTable
  key: LuaValue
  value: LuaValue
  /** What the script had put there before, and whether it has read that since. */
  replaced?: { value: LuaValue; wasRead: boolean }
  /** The target of an assignment, the field of a constructor, or else the statement. */
  node: Node
  /** The statement that made the table, whose constructor may be what writes. */
  createdIn: Node
  /** How many variables had been assigned before it. */
  time: number
}

const placeOf = (node: Node): string => `${node.type} ${offsetsOf(node)}`

/** A run has its own parse of the script, for its release. This gives the same node in the source's. */
const translatorOf = oncePer(({ nodes }: Source) => {
  const byPlace = new Map(nodes.map((node) => [placeOf(node), node]))
  return oncePer((node: Node) => byPlace.get(placeOf(node)) ?? node)
})

/** A run, with the place in the script that wrote each part of its result. */
export class Recording {
  readonly run: Run
  readonly writes: Write[] = []
  /** The variables that were assigned, in order. */
  readonly assigned: Identifier[] = []
  returned: readonly LuaValue[] = []
  readonly #source: Source
  readonly #inputs = new Set<LuaTable>()
  #statement: Node

  constructor(source: Source, run: Runner, args: Args) {
    this.#source = source
    this.#statement = source.chunk
    this.run = run(args, { observer: this.#observer() })
  }

  #observer(): Observer {
    const inSource = translatorOf(this.#source)
    const watchInput = (value: LuaValue): void => {
      if (!(value instanceof LuaTable)) return
      this.#inputs.add(value)
      this.#watch(value)
      for (const [, child] of value.entries()) watchInput(child)
    }
    return {
      start: (_, args) => args.forEach(watchInput),
      before: ({ node }) => {
        this.#statement = inSource(node)
      },
      created: (table) => this.#watch(table),
      assigned: (node, value) => {
        const target = inSource(node)
        const write = this.writes.at(-1)
        if (target.type === 'Identifier') this.assigned.push(target)
        else if (isAccess(target) && write && write.value === value) write.node = target
      },
      returned: (values) => {
        this.returned = values
      },
    }
  }

  #watch(table: LuaTable): void {
    const createdIn = this.#statement
    const stored = new Map<LuaValue, Write['replaced']>()
    table.onRead = (key) => Object.assign(stored.get(key) ?? {}, { wasRead: true })
    table.onWrite = (key) => {
      if (key === undefined) return stored.clear()
      const value = table.get(key)
      const [node, time] = [this.#statement, this.assigned.length]
      this.writes.push({ table, key, value, replaced: stored.get(key), node, createdIn, time })
      stored.set(key, { value, wasRead: false })
    }
  }

  #fieldIn(statement: Node, key: LuaValue): Node | undefined {
    const fields = [...this.#source.all('TableKeyString'), ...this.#source.all('TableKey')]
    return fields.find((field) => keyOf(field) === key && contains(statement, field))
  }

  /** The `return` that the entry function took. */
  get exit(): Node | undefined {
    return this.#source.returnOn(this.run.returnLine)
  }

  /** The last write of a key. A helper that only copied the value is passed over for the place that spells the key. */
  writeInto(table: LuaTable, key: LuaValue): Write | undefined {
    const last = this.writes.findLast((write) => write.table === table && write.key === key)
    if (!last) return undefined
    const placed = (write: Write): Write =>
      isAccess(write.node) ? write : { ...write, node: this.#fieldIn(write.createdIn, key) ?? write.node }
    if (typeof key !== 'string' || keyOf(placed(last).node) === key) return placed(last)
    const same = this.writes.filter((write) => write.key === key && write.value === last.value).map(placed)
    return same.findLast(({ node }) => keyOf(node) === key) ?? placed(last)
  }

  /** What stands at each step of a path into a result, as far as it leads. */
  #along(path: Readonly<Path>, result: number): { table: LuaTable; key: LuaValue }[] {
    const steps = []
    let table = this.returned[result]
    for (const step of path) {
      if (!(table instanceof LuaTable)) break
      const key = typeof step === 'number' ? step + 1 : toBytes(step)
      steps.push({ table, key })
      table = table.get(key)
    }
    return steps
  }

  /** The write of a path into a result, or else of its nearest ancestor. */
  writeOf(path: Readonly<Path>, result = 0): Write | undefined {
    for (const { table, key } of this.#along(path, result).reverse()) {
      const write = this.writeInto(table, key)
      if (write) return write
    }
    return undefined
  }

  /** Whether the value at a path only came along inside a table of the input. */
  isCarriedAlong(path: Readonly<Path>): boolean {
    const last = this.#along(path, 0).at(-1)
    return !!last && this.#inputs.has(last.table) && !this.writeInto(last.table, last.key)
  }

  /** The expression that a write stored. */
  valueOf({ node }: Write): Expression | undefined {
    return node.type === 'TableKeyString' || node.type === 'TableKey'
      ? node.value
      : this.#source.assignedTo(node)
  }

  /** Where a written value was computed: a write that only stores a variable leads to that variable's last assignment. */
  originOf(write: Write): Node {
    const value = this.valueOf(write)
    if (value?.type !== 'Identifier') return write.node
    const targets = this.#source.targetsOf(value)
    return this.assigned.slice(0, write.time).findLast((target) => targets.includes(target)) ?? write.node
  }
}
