import type { Span } from './problem.ts'

/** Where the JSON object that opens at `start` ends, or -1. */
function endOfObject(text: string, start: number, limit: number): number {
  let depth = 0
  let inString = false
  for (let i = start; i < limit; i++) {
    const character = text[i]
    if (character === '"') inString = !inString
    else if (inString) i += character === '\\' ? 1 : 0
    else if (character === '{') depth++
    else if (character === '}' && --depth === 0) return i + 1
  }
  return -1
}

/** Objects that follow each other without a separator, as `jq` and `kubectl get --watch` print them. */
function* splitJsonStream(text: string, { start, end }: Span): Generator<Span> {
  const opensObject = /\s*\{\s*["}]/y
  const opensAt = (offset: number): boolean => {
    opensObject.lastIndex = offset
    return opensObject.test(text) && opensObject.lastIndex <= end
  }
  let from = start
  while (opensAt(from)) {
    const to = endOfObject(text, from, end)
    if (to < 0 || !opensAt(to)) break
    yield { start: from, end: to }
    from = text.indexOf('{', to)
  }
  yield { start: from, end }
}

/**
 * Cuts a file into documents before any of it is parsed, as Kubernetes does. So an anchor ends with its
 * document, and only one document's syntax tree is in memory at a time.
 */
export function* splitDocuments(text: string): Generator<Span> {
  const marker = /(?<![^\n])(?:---|\.\.\.|%YAML [\d.]+)(?:[ \t]*(?:#.*)?(?:\n|$)|[ \t]+)/g
  let start = 0
  for (let match = marker.exec(text); match; match = marker.exec(text)) {
    if (match.index > start) yield* splitJsonStream(text, { start, end: match.index })
    start = marker.lastIndex
  }
  if (text.length > start) yield* splitJsonStream(text, { start, end: text.length })
}
