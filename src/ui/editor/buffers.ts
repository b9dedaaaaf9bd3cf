import type { Language } from '../controls/code/highlight.tsx'
import { monaco } from './monaco.ts'

/** A pane's text and undo history. It outlives the editor that shows it. */
export interface Buffer {
  model: monaco.editor.ITextModel
  workspaceId: string | undefined
  /** The store's text. The model's may differ from it in line endings until the user edits. */
  text: string
  viewState: monaco.editor.ICodeEditorViewState | null
  /** True while the store, not the user, is changing the model. */
  syncing: boolean
}

const buffers = new Map<string, Buffer>()

export const pathOf = (model: monaco.editor.ITextModel): string => model.uri.path.slice(1)

export function bufferFor(path: string, language: Language): Buffer {
  const known = buffers.get(path)
  if (known) return known
  const model = monaco.editor.createModel(
    '',
    language,
    monaco.Uri.from({ scheme: 'rulepad', path: `/${path}` }),
  )
  model.updateOptions({
    tabSize: 2,
    indentSize: 2,
    insertSpaces: true,
    bracketColorizationOptions: { enabled: false, independentColorPoolPerBracketType: false },
  })
  const buffer = { model, workspaceId: undefined, text: '', viewState: null, syncing: false }
  buffers.set(path, buffer)
  return buffer
}

/** A change within one workspace can be undone in the editor; another workspace starts a new history. */
export function syncBuffer(buffer: Buffer, workspaceId: string | undefined, text: string): void {
  if (buffer.workspaceId === workspaceId && buffer.text === text) return
  const { model } = buffer
  buffer.syncing = true
  if (buffer.workspaceId === workspaceId) {
    model.pushStackElement()
    model.pushEditOperations(null, [smallestEdit(model, text)], () => null)
    model.pushStackElement()
  } else {
    model.setValue(text)
    model.setEOL(monaco.editor.EndOfLineSequence.LF)
    buffer.viewState = null
  }
  Object.assign(buffer, { workspaceId, text, syncing: false })
}

/** Leaving the unchanged ends alone keeps the cursor and the scroll position where they were. */
function smallestEdit(model: monaco.editor.ITextModel, text: string): monaco.editor.ISingleEditOperation {
  const old = model.getValue()
  const shortest = Math.min(old.length, text.length)
  let start = 0
  while (start < shortest && old[start] === text[start]) start++
  start = start && old.lastIndexOf('\n', start - 1) + 1
  let kept = 0
  while (kept < shortest - start && old.at(-1 - kept) === text.at(-1 - kept)) kept++
  while (kept > 0 && old[old.length - kept - 1] !== '\n') kept--
  return {
    range: monaco.Range.fromPositions(model.getPositionAt(start), model.getPositionAt(old.length - kept)),
    text: text.slice(start, text.length - kept),
  }
}
