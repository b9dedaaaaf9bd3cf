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

export function positionAt(source: string, offset: number): Position {
  const lines = source.slice(0, offset).split(lineBreak)
  return { line: lines.length, column: (lines.at(-1) ?? '').length + 1 }
}

export const rangeAt = (source: string, start: number, end: number): Range => ({
  start: positionAt(source, start),
  end: positionAt(source, end),
})
