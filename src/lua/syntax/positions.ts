/** Lines and columns start at 1. Columns count UTF-16 units, as editors do. */
export interface Position {
  line: number
  column: number
}

export interface Range {
  start: Position
  end: Position
}

/** Lua counts each of these as one line break. */
export const lineBreak = /\r\n?|\n\r?/g

/** The offset at which each line starts. */
export function lineStartsOf(source: string): number[] {
  const starts = [0]
  for (const breaks = new RegExp(lineBreak); breaks.test(source); ) starts.push(breaks.lastIndex)
  return starts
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

export function positionIn(lineStarts: readonly number[], offset: number): Position {
  const line = lineAt(lineStarts, offset)
  return { line, column: offset - (lineStarts[line - 1] as number) + 1 }
}

export const positionAt = (source: string, offset: number): Position =>
  positionIn(lineStartsOf(source.slice(0, offset)), offset)

export const rangeAt = (source: string, start: number, end: number): Range => ({
  start: positionAt(source, start),
  end: positionAt(source, end),
})
