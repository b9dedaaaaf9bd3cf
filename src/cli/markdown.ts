import { oneLine } from './terminal.ts'

/** As code, a name from a pull request can neither mention anyone nor hold a link. */
export const code = (text: string): string => `\`${oneLine(text).replaceAll('`', "'")}\``

/** The cells are the user's text, so each is code. An empty one stays empty. */
export function table(headings: string[], rows: string[][]): string {
  const cells = rows.map((row) => row.map((cell) => cell && code(cell).replaceAll('|', '\\|')))
  const lines = [headings, headings.map(() => '---'), ...cells].map((row) => `| ${row.join(' | ')} |\n`)
  return rows.length > 0 ? `${lines.join('')}\n` : ''
}
