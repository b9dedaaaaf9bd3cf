import { monaco } from './monaco.ts'

/** What a run did on each line. */
export interface Annotations {
  notes: { line: number; text: string }[]
  dimmed: number[]
}

/** For an editor that wraps its lines, where a table would take several of them. */
export const withoutTables = ({ notes, dimmed }: Annotations): Annotations => ({
  notes: notes.filter(({ text }) => !text.includes('= { ')),
  dimmed,
})

export function decorationsFor(
  model: monaco.editor.ITextModel,
  { notes, dimmed }: Annotations,
): monaco.editor.IModelDeltaDecoration[] {
  const exists = (line: number): boolean => line >= 1 && line <= model.getLineCount()
  const whole = (line: number): monaco.Range => new monaco.Range(line, 1, line, model.getLineMaxColumn(line))
  return [
    ...dimmed.filter(exists).map((line) => ({
      range: whole(line),
      options: { inlineClassName: 'line-not-run', hoverMessage: { value: 'This line did not run.' } },
    })),
    ...notes
      .filter(({ line }) => exists(line))
      .map(({ line, text }) => ({
        range: whole(line),
        options: {
          showIfCollapsed: true,
          after: {
            content: text.replace(/\s+/g, ' '),
            inlineClassName: 'line-value',
            inlineClassNameAffectsLetterSpacing: true,
            cursorStops: monaco.editor.InjectedTextCursorStops.None,
          },
        },
      })),
  ]
}
