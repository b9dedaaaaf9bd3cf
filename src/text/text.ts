import { lineAt } from '../lua/syntax/positions.ts'
import type { Diagnostic, Position, Range, TextEdit } from './diagnostic.ts'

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

/** Every edit refers to the original text. Edits may come in any order but must not overlap. */
export function applyEdits(text: string, edits: readonly TextEdit[]): string {
  const lines = new LineIndex(text)
  const lineBreak = /\r?\n/.exec(text)?.[0] ?? '\n'
  const ordered = edits
    .map((edit) => ({ ...edit, start: lines.offsetAt(edit.range.start) }))
    .sort((a, b) => a.start - b.start)
  let result = ''
  let copied = 0
  for (const edit of ordered) {
    result += text.slice(copied, edit.start) + edit.text.replace(/\r?\n/g, lineBreak)
    copied = lines.offsetAt(edit.range.end)
  }
  return result + text.slice(copied)
}

export function describeDiagnostic({ range, message }: Diagnostic): string {
  return range ? `line ${range.start.line}, column ${range.start.column}: ${message}` : message
}

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`
