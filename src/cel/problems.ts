import { LineIndex, type Position } from '../text/positions.ts'

/** Something wrong with an expression. `at` is an offset into it, absent for the expression as a whole. */
export interface Issue {
  message: string
  at?: number
}

/** An issue with its place in the expression, as an editor counts it. */
export interface PlacedIssue extends Position {
  message: string
}

/** Thrown to give up on something that the real system may well handle. It becomes "not checked here". */
export class NotChecked extends Error {}

/** Why an exception means "not checked here". Any other exception is a bug and is thrown on. */
export function notCheckedReason(error: unknown): string {
  if (error instanceof NotChecked) return error.message
  // An expression can nest `dyn` values without end. Firefox calls a full stack an InternalError.
  if (error instanceof RangeError || (error instanceof Error && error.name === 'InternalError')) {
    return 'it builds a value too large or too deeply nested for a browser'
  }
  throw error
}

const MAX_REPORTED = 100
const MAX_SNIPPET = 16_384

const isWide = (character = ''): boolean => character > '\x7f'

function describe(source: string, { message, line, column }: PlacedIssue): string {
  const snippet = (source.split('\n')[line - 1] ?? '').replaceAll('\t', ' ')
  const before = [...snippet.slice(0, column - 1)]
  const heading = `ERROR: <input>:${line}:${before.length + 1}: ${message}`
  if (snippet.length > MAX_SNIPPET) return heading
  const dots = before.map((character) => (isWide(character) ? '．' : '.')).join('')
  return `${heading}\n | ${snippet}\n | ${dots}${isWide(snippet[column - 1]) ? '＾' : '^'}`
}

/** cel-go's report: each issue in source order, with its line and a caret. */
export function report(source: string, issues: readonly Issue[]): { text: string; problems: PlacedIssue[] } {
  const lines = new LineIndex(source)
  const shown = issues
    .slice(0, MAX_REPORTED)
    .sort((a, b) => (a.at ?? -1) - (b.at ?? -1))
    .map(({ message, at }) => {
      const problem = { message, ...lines.positionAt(at ?? 0) }
      return {
        problem,
        text: at === undefined ? `ERROR: <input>:-1:0: ${message}` : describe(source, problem),
      }
    })
  const texts = shown.map(({ text }) => text)
  if (issues.length > MAX_REPORTED) texts.push(`${issues.length - MAX_REPORTED} more errors were truncated`)
  return { text: texts.join('\n'), problems: shown.map(({ problem }) => problem) }
}
