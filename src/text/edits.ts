import { LineIndex, type Range } from './positions.ts'

export interface TextEdit {
  range: Range
  text: string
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
