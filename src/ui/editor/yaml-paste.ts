import { monaco } from './monaco.ts'

/** A line at the margin that only a whole document has. */
const DOCUMENT_LINE = /^(?:---|apiVersion:|kind:)/m

// Enter keeps the indentation of the line above, which would make a pasted document part of the one before.
monaco.editor.onDidCreateEditor((editor) =>
  editor.onDidPaste(({ range }) => {
    const model = editor.getModel()
    if (model?.getLanguageId() !== 'yaml' || range.startColumn === 1) return
    const pasted = model.getValueInRange(range)
    const before = new monaco.Range(range.startLineNumber, 1, range.startLineNumber, range.startColumn)
    if (range.endLineNumber > range.startLineNumber && DOCUMENT_LINE.test(pasted)) {
      // At the end of a line that has text, the document starts on a line of its own.
      const kept = model.getValueInRange(before).trimEnd()
      editor.executeEdits('paste', [{ range: before, text: kept && `${kept}\n` }])
    }
  }),
)
