import type { RunError } from '../karmada/types.ts'
import type { Diagnostic } from '../text/diagnostic.ts'
import type { TextEdit } from '../text/edits.ts'
import { nearest } from '../text/nearest.ts'
import type { Range } from '../text/positions.ts'
import { LineIndex } from '../text/positions.ts'
import { explainTimeout } from './endless-loop.ts'

/** A run's error for the editor: Karmada's words, then what was nil and the name that may have been meant. */
export function explainFailure(script: string, failure: RunError): Diagnostic {
  const error = failure.timedOut ? atItsLoop(script, failure) : failure
  const { stage, message, hint, nilPath, replacement } = error
  const range = error.range ?? wholeLine(script, error.line ?? 1)
  const meant = nilPath?.key === undefined ? undefined : nearest(nilPath.key, nilPath.keys)
  const explanation = [hint, meant && `Did you mean \`${meant}\`?`].filter(Boolean).join(' ')
  const edit =
    replacement === undefined ? respelling(script, error, range, meant) : { range, text: replacement }
  return {
    id: stage === 'syntax' ? 'syntax' : nilPath ? 'nil-index' : 'script-error',
    severity: 'error',
    message: explanation ? `${message}\n${explanation}` : message,
    range,
    ...(edit && { fix: { title: edit.text ? `Change to ${edit.text}` : 'Remove it', edits: [edit] } }),
  }
}

function atItsLoop(script: string, error: RunError): RunError {
  const { line, hint } = explainTimeout(script, error.line ?? 1)
  const message = error.message.replace(/<string>:\d+:/, `<string>:${line}:`)
  return { ...error, message, line, range: undefined, hint }
}

function wholeLine(script: string, line: number): Range {
  const text = (script.split('\n')[line - 1] ?? '').trimEnd()
  const indent = text.length - text.trimStart().length
  return { start: { line, column: indent + 1 }, end: { line, column: text.length + 1 } }
}

/** Changes the last name of the nil path, which stands where the run failed or in a declaration before it. */
function respelling(
  script: string,
  { nilPath }: RunError,
  failedAt: Range,
  meant?: string,
): TextEdit | undefined {
  const { path = '', key = '' } = nilPath ?? {}
  if (!meant || !/^[a-z_]\w*$/i.test(meant) || !path.endsWith(key)) return undefined
  const lines = new LineIndex(script)
  const start = script.lastIndexOf(path, lines.offsetAt(failedAt.start))
  const end = start + path.length
  return start < 0 ? undefined : { range: lines.rangeAt(end - key.length, end), text: meant }
}
