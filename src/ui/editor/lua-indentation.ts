import { monaco } from './monaco.ts'

// Monaco's own Lua knows brackets, but not blocks.
monaco.languages.setLanguageConfiguration('lua', {
  indentationRules: {
    increaseIndentPattern:
      /^(?:(?!--).)*(?:\b(?:do|then|else|repeat)|\bfunction\b[\w.: ]*\([\w., ]*\)|[{(])\s*(?:--.*)?$/,
    decreaseIndentPattern: /^\s*(?:(?:end|else|elseif|until)\b|[})])/,
  },
})
