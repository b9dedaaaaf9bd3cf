import { monaco } from './monaco.ts'

/** What a run did on each line. */
export interface Annotations {
  /** `brief` is for a line that has no room for `text`. */
  notes: { line: number; text: string; brief: string }[]
  dimmed: number[]
}

/** Where a recorded run stands, and where it is to stop. */
export interface Stop {
  line?: number
  breakpoints: number[]
}

type Model = monaco.editor.ITextModel
type Decoration = monaco.editor.IModelDeltaDecoration

const NOTE_MARGIN = '   '
const SHORTEST_NOTE = 16

function onLines(model: Model, lines: number[], options: Decoration['options']): Decoration[] {
  return lines
    .filter((line) => line >= 1 && line <= model.getLineCount())
    .map((line) => ({ range: new monaco.Range(line, 1, line, model.getLineMaxColumn(line)), options }))
}

/** A note is cut to the `columns` of the editor, so that it does not make the script scroll or wrap. */
export function annotationDecorations(
  model: Model,
  { notes, dimmed }: Annotations,
  columns: number,
): Decoration[] {
  const noted = notes.flatMap(({ line, text: whole, brief }) => {
    if (line > model.getLineCount()) return []
    const room = columns - model.getLineLength(line) - NOTE_MARGIN.length
    const text = whole.length > room ? brief : whole
    if (text.length > room && room < SHORTEST_NOTE) return []
    const cut = text.length > room ? `${text.slice(0, room - 1)}…` : text
    const after = {
      content: NOTE_MARGIN + cut.replace(/\s+/g, ' '),
      inlineClassName: 'line-value',
      cursorStops: monaco.editor.InjectedTextCursorStops.Left,
    }
    return onLines(model, [line], { showIfCollapsed: true, after })
  })
  const notRun = { inlineClassName: 'line-not-run', hoverMessage: { value: 'This line did not run.' } }
  return [...onLines(model, dimmed, notRun), ...noted]
}

export const stopDecorations = (model: Model, { line = 0, breakpoints }: Stop): Decoration[] => [
  ...onLines(model, breakpoints, { glyphMarginClassName: 'breakpoint' }),
  ...onLines(model, [line], {
    isWholeLine: true,
    className: 'line-current',
    marginClassName: 'margin-current',
  }),
]
