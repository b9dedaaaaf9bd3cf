import type { Recording, Shown, Step, StepPlace } from './recording.ts'

/** A variable, or a field of a table. */
export interface Row {
  /** A field's starts with `.` or `[`. */
  key: string
  value: Shown
  /** If it has just changed: what it was. A new variable was nil. */
  was?: Shown
  by?: StepPlace
}

const previewLength = 60

/** The values at one step, and how they differ from those at an earlier one. */
export class Moment {
  private readonly recording: Recording
  private readonly at: number
  private readonly since: number
  private readonly known = new Map<number, Row[]>()

  /** Unless told, it compares with the step before in the same call. */
  constructor(recording: Recording, at: number, since = recording.steps[at]?.previous ?? at) {
    this.recording = recording
    this.at = at
    this.since = since
  }

  variables(upvalues: boolean): Row[] {
    const { bindings, values } = this.recording.steps[this.at] as Step
    const before = this.recording.steps[this.since] as Step
    return bindings.flatMap(({ name, id, isUpvalue }, index) => {
      const value = values[index] as Shown
      const was = before.values[before.bindings.findIndex((other) => other.id === id)] ?? 'nil'
      return isUpvalue === upvalues ? [{ key: name, value, was: was === value ? undefined : was }] : []
    })
  }

  /** Without functions, which are plain to see in the script. */
  globals(): Row[] {
    return this.fields(0).filter(({ value }) => value !== 'function')
  }

  /** With those that have just become nil. */
  fields(table: number): Row[] {
    const known = this.known.get(table)
    if (known) return known
    const rows = new Map<string, Row>()
    const earlier = new Map<string, Shown>()
    for (const { key, value, from, by } of this.recording.tables[table] ?? []) {
      if (from > this.at) break
      if (from <= this.since) earlier.set(key, value)
      const was = earlier.get(key) ?? 'nil'
      rows.set(key, { key, value, by, was: was === value ? undefined : was })
    }
    const fields = [...rows.values()].filter(({ value, was }) => value !== 'nil' || was !== undefined)
    this.known.set(table, fields)
    return fields
  }

  /** The changed fields at any depth of a table, nearest first, each with its path as its key. */
  changesIn(table: number): Row[] {
    const changes: Row[] = []
    const paths = new Map([[table, '']])
    for (const [inner, path] of paths) {
      for (const row of this.fields(inner)) {
        if (row.was !== undefined) changes.push({ ...row, key: path + row.key })
        else if (typeof row.value === 'number' && !paths.has(row.value)) paths.set(row.value, path + row.key)
      }
    }
    return changes
  }

  /** On one short line. */
  preview(value: Shown): string {
    if (typeof value === 'string') return value
    const parts: string[] = []
    let length = 0
    for (const { key, value: field } of this.fields(value)) {
      if (field === 'nil') continue
      if (length > previewLength) return `{ ${parts.join(', ')}, … }`
      const name = key === `[${parts.length + 1}]` ? '' : `${key.replace(/^\./, '')} = `
      const part = name + (typeof field === 'number' ? '{…}' : field)
      length += part.length
      parts.push(part)
    }
    return parts.length > 0 ? `{ ${parts.join(', ')} }` : '{}'
  }
}
