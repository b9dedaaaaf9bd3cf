import theme from '../theme.css?raw'
import { monaco } from './monaco.ts'

for (const [name, base] of [
  ['light', 'vs'],
  ['dark', 'vs-dark'],
] as const) {
  // Monaco takes literal colours only.
  const colour = (token: string): string =>
    new RegExp(`--${token}: light-dark\\((?<light>#\\w+), (?<dark>#\\w+)`).exec(theme)?.groups?.[name] ?? ''
  monaco.editor.defineTheme(name, {
    base,
    inherit: false,
    rules: [
      { token: '', foreground: colour('text') },
      { token: 'comment', foreground: colour('muted') },
      { token: 'keyword', foreground: colour('keyword') },
      { token: 'keyword.yaml', foreground: colour('number') },
      { token: 'number', foreground: colour('number') },
      { token: 'string', foreground: colour('string') },
      { token: 'string.yaml', foreground: colour('text') },
      { token: 'type', foreground: colour('key') },
    ],
    colors: {
      'editor.background': colour('background'),
      'editor.foreground': colour('text'),
      'editor.lineHighlightBackground': colour('surface'),
      'menu.border': colour('muted'),
      'editorLineNumber.foreground': colour('muted'),
      'editorLineNumber.activeForeground': colour('text'),
    },
  })
}

export const applyTheme = (dark: boolean): void => monaco.editor.setTheme(dark ? 'dark' : 'light')
