import { preview } from '../preview.ts'
import { isName } from '../syntax/tokens.ts'
import { LuaTable, type LuaValue } from '../values.ts'
import type { Shown, StepPlace, Write } from './recording.ts'

/** Enough for the key of an annotation. */
const maxShownLength = 320

/** The history of every table that a run has shown. */
export class Heap {
  readonly tables: Write[][] = []
  /** How many more values may be kept. */
  room: number
  private ids = new Map<LuaTable, number>()
  /** The time and the cause of a write that happens now. Nothing, once the recording has ended. */
  private readonly stamp: () => { from: number; by?: StepPlace } | undefined

  constructor(room: number, stamp: Heap['stamp']) {
    this.room = room
    this.stamp = stamp
  }

  /** Takes tables for new again, as they are now. */
  restart(room: number): void {
    this.ids = new Map()
    this.room = room
  }

  show(value: LuaValue): Shown {
    const found: LuaTable[] = []
    const shown = this.refer(value, found)
    this.copy(found)
    return shown
  }

  keyOf(key: LuaValue): string {
    if (typeof key === 'string' && key.length <= maxShownLength && isName(key)) return `.${key}`
    return `[${key instanceof LuaTable ? `table ${this.show(key)}` : preview(key, maxShownLength)}]`
  }

  /** Keeps what is written to a table from now on. */
  watch(table: LuaTable): number {
    const id = this.tables.push([]) - 1
    this.ids.set(table, id)
    let list = [...table.list]
    table.onWrite = (key) => {
      if (!this.stamp()) return
      const found: LuaTable[] = []
      if (key === undefined) {
        for (let index = 0; index < Math.max(list.length, table.list.length); index++) {
          if (list[index] !== table.list[index]) this.write(id, index + 1, table.list[index], found)
        }
        list = [...table.list]
      } else {
        if (typeof key === 'number' && key <= table.list.length) list[key - 1] = table.list[key - 1]
        this.write(id, key, table.get(key), found)
      }
      this.copy(found)
    }
    return id
  }

  /** Adds a table that is new to `found`. */
  private refer(value: LuaValue, found: LuaTable[]): Shown {
    this.room--
    if (!(value instanceof LuaTable)) return preview(value, maxShownLength)
    if (!this.ids.has(value)) found.push(value)
    return this.ids.get(value) ?? this.watch(value)
  }

  /** Level by level, so that the top of a table too large for the recording is there. */
  private copy(found: LuaTable[]): void {
    for (const table of found) {
      const id = this.ids.get(table) as number
      for (let entry = table.next(undefined); entry; entry = table.next(entry[0])) {
        const isKept = this.room > 0
        this.write(id, isKept ? entry[0] : '…', isKept ? entry[1] : 'not recorded', found)
        if (!isKept) break
      }
    }
  }

  private write(id: number, key: LuaValue, value: LuaValue, found: LuaTable[]): void {
    const stamp = this.stamp()
    if (stamp) this.tables[id]?.push({ key: this.keyOf(key), value: this.refer(value, found), ...stamp })
  }
}
