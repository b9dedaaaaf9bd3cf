import { unicodeEscape } from '../text/words.ts'
import type { Host } from './host.ts'

/** What a terminal would obey: every control character but a tab and the end of a line. */
const OBEYED = /(?![\t\n]|\r\n)\p{Cc}/gu
const CLEAR_LINE = '\r\x1b[K'
const QUIET_MS = 500

/** In JSON's spelling, so that JSON output keeps its value. */
const spelledOut = (text: string): string => text.replace(OBEYED, unicodeEscape)

/** GitHub Actions obeys a line that starts with `::`, however it is indented. */
const WORKFLOW_COMMAND = /^([^\S\n]*):(?=:)/gm

/** For a name or a path, which must not be able to start a line of its own. */
export const oneLine = (text: string): string => text.replaceAll('\n', '\\n')

export const indented = (text: string): string => text.replace(/(?<=^|\n)(?=[^\n])/g, '  ')

/** Every command writes through this. Its progress line is the only escape that reaches the terminal. */
export function withSafeOutput(host: Host): Host {
  let quietUntil = performance.now() + QUIET_MS
  let isProgressShown = false
  const write = (stream: Host['stdout'], text: string): unknown => {
    if (isProgressShown) host.stderr.write(CLEAR_LINE)
    isProgressShown = false
    return stream.write(spelledOut(text))
  }
  const safe = (stream: Host['stdout']): Host['stdout'] => ({
    write: (text) => write(stream, text.replace(WORKFLOW_COMMAND, `$1${unicodeEscape(':')}`)),
  })
  function progress(text: string): void {
    if (!host.stderr.isTTY || performance.now() < quietUntil) return
    // A line that wraps cannot be cleared.
    host.stderr.write(CLEAR_LINE + spelledOut(oneLine(text)).slice(0, (host.stderr.columns || 80) - 1))
    isProgressShown = true
    quietUntil = performance.now() + QUIET_MS / 5
  }
  const annotate = (text: string): unknown => write(host.stdout, text)
  return { ...host, stdout: safe(host.stdout), stderr: safe(host.stderr), progress, annotate }
}
