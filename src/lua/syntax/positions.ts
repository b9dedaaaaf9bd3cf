import { lineAt, type Position, type Range } from '../../text/positions.ts'

/** Lua counts each of these as one line break. */
export const lineBreak = /\r\n?|\n\r?/g

/** The offset at which each line starts. */
export function lineStartsOf(source: string): number[] {
  const starts = [0]
  for (const breaks = new RegExp(lineBreak); breaks.test(source); ) starts.push(breaks.lastIndex)
  return starts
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
