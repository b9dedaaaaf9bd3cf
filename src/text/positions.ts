/** Lines and columns start at 1. Columns count UTF-16 units, as editors do. */
export interface Position {
  line: number
  column: number
}

/** `end` is the position just after the last character. */
export interface Range {
  start: Position
  end: Position
}

export function lineAt(lineStarts: readonly number[], offset: number): number {
  let low = 1
  for (let high = lineStarts.length; low < high; ) {
    const middle = (low + high) >> 1
    if ((lineStarts[middle] as number) <= offset) low = middle + 1
    else high = middle
  }
  return low
}

/** Converts between offsets and positions. As in an editor, a byte order mark takes no column. */
export class LineIndex {
  readonly #starts: number[]
  readonly #length: number

  constructor(text: string) {
    this.#length = text.length
    this.#starts = [text.startsWith('\uFEFF') ? 1 : 0]
    const lineBreak = /\r\n?|\n/g
    while (lineBreak.test(text)) this.#starts.push(lineBreak.lastIndex)
  }

  positionAt(offset: number): Position {
    const line = lineAt(this.#starts, offset)
    return { line, column: Math.max(0, offset - this.#startOf(line - 1)) + 1 }
  }

  offsetAt({ line, column }: Position): number {
    return Math.min(this.#startOf(line - 1) + column - 1, this.#length)
  }

  rangeAt(start: number, end: number): Range {
    return { start: this.positionAt(start), end: this.positionAt(end) }
  }

  #startOf(index: number): number {
    return this.#starts[index] ?? this.#length
  }
}
