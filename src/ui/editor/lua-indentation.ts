import { monaco } from './monaco.ts'

// Monaco's own Lua knows brackets, but not blocks.
monaco.languages.setLanguageConfiguration('lua', {
  indentationRules: {
    increaseIndentPattern:
      /^(?:(?!--).)*(?:\b(?:do|then|else|repeat)|\bfunction\b[\w.: ]*\([\w., ]*\)|[{(])\s*(?:--.*)?$/,
    decreaseIndentPattern: /^\s*(?:(?:end|else|elseif|until)\b|[})])/,
  },
})

type Tokenized = monaco.editor.ITextModel & { tokenization: { forceTokenization: (line: number) => void } }

// Monaco indents only below lines that it has tokenized, which it does when idle: too late for a fast typist.
monaco.editor.onDidCreateEditor((editor) =>
  editor.onKeyDown(() => {
    const model = editor.getModel() as Tokenized | null
    if (model?.getLanguageId() === 'lua')
      model.tokenization.forceTokenization(editor.getPosition()?.lineNumber ?? 1)
  }),
)
