import { monaco } from './monaco.ts'

/** Monaco takes literal colours only, so these repeat the tokens of theme.css. */
const palettes = {
  light: {
    base: 'vs',
    background: '#ffffff',
    line: '#f6f7f9',
    text: '#1c2028',
    muted: '#5a6372',
    key: '#23509e',
    string: '#0d6552',
    number: '#964400',
    keyword: '#7a35b8',
  },
  dark: {
    base: 'vs-dark',
    background: '#17191e',
    line: '#1e2128',
    text: '#dfe3ea',
    muted: '#9ba4b3',
    key: '#8fb6f5',
    string: '#7fcfb0',
    number: '#f0a972',
    keyword: '#c9a2f7',
  },
} as const

for (const [name, colours] of Object.entries(palettes)) {
  monaco.editor.defineTheme(name, {
    base: colours.base,
    inherit: false,
    rules: [
      { token: '', foreground: colours.text },
      { token: 'comment', foreground: colours.muted },
      { token: 'keyword', foreground: colours.keyword },
      { token: 'keyword.yaml', foreground: colours.number },
      { token: 'number', foreground: colours.number },
      { token: 'string', foreground: colours.string },
      { token: 'string.yaml', foreground: colours.text },
      { token: 'type', foreground: colours.key },
    ],
    colors: {
      'editor.background': colours.background,
      'editor.foreground': colours.text,
      'editor.lineHighlightBackground': colours.line,
      'menu.border': colours.muted,
      'editorLineNumber.foreground': colours.muted,
      'editorLineNumber.activeForeground': colours.text,
    },
  })
}

export const applyTheme = (dark: boolean): void => monaco.editor.setTheme(dark ? 'dark' : 'light')
