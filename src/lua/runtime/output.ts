import { partOf, toText } from '../bytes.ts'
import { preview } from '../preview.ts'
import { LuaTable, type LuaValue, toLuaString } from '../values.ts'

const maxOutput = 2 ** 20
const maxTableLength = 10_000

/** One call of `print`. */
export interface Printed {
  line: number
  /** As karmadactl prints it, without the final line break. */
  text: string
  /** The same with tables spelled out. */
  detailed: string
}

/** Keeps the first mebibyte of what a call prints. */
export class Printer {
  readonly output: Printed[] = []
  cut = false
  private room = maxOutput

  print(values: LuaValue[], line: number): void {
    if (this.room <= 0) {
      this.cut = true
      return
    }
    const plain: string[] = []
    const detailed: string[] = []
    for (const value of values) {
      const bytes = toLuaString(value)
      if (bytes.length >= this.room) this.cut = true
      if (this.room <= 0) break
      const text = toText(partOf(bytes, 0, this.room - 1))
      const spelled = value instanceof LuaTable ? preview(value, maxTableLength) : text
      plain.push(text)
      detailed.push(spelled)
      this.room -= Math.max(bytes.length, spelled.length) + 1
    }
    if (values.length === 0) this.room--
    this.output.push({ line, text: plain.join('\t'), detailed: detailed.join('\t') })
  }
}
