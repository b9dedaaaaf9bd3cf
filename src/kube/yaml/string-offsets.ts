const ESCAPE = /\\(?:x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8}|\n[ \t]*|[^\n])/y

const isBlank = (character: string | undefined): boolean =>
  character === ' ' || character === '\t' || character === '\n'

/** A literal block keeps its lines, and each loses the same indentation. */
function offsetInLiteral(raw: string, value: string, index: number): number {
  const before = value.slice(0, index).split('\n')
  const rawLines = raw.split('\n')
  const lines = value.split('\n')
  const sample = lines.findIndex((line) => line !== '')
  const indent = (rawLines[sample + 1]?.length ?? 0) - (lines[sample]?.length ?? 0)
  const lineStart = rawLines.slice(0, before.length).reduce((sum, line) => sum + line.length + 1, 0)
  const column = Math.min(indent + (before.at(-1)?.length ?? 0), rawLines[before.length]?.length ?? 0)
  return Math.min(lineStart + column, raw.length)
}

/**
 * Where the character at `index` of a string is in the scalar as written. Folding and indentation change only
 * white space, so the two texts are walked side by side and meet again at every other character.
 */
export function offsetInScalar(raw: string, value: string, index: number): number {
  const style = raw[0]
  if (style === '|') return offsetInLiteral(raw, value, index)
  let at = style === '>' ? raw.indexOf('\n') + 1 : style === '"' || style === "'" ? 1 : 0
  for (let i = 0; at < raw.length; ) {
    ESCAPE.lastIndex = at
    const escaped = style === '"' ? ESCAPE.exec(raw)?.[0] : undefined
    if (escaped?.[1] === '\n') at += escaped.length
    else if (isBlank(raw[at]) && !isBlank(value[i]) && i < value.length) at++
    else if (i >= index) break
    else if (escaped) {
      at += escaped.length
      i += escaped[1] === 'U' ? String.fromCodePoint(value.codePointAt(i) ?? 0).length : 1
    } else if (isBlank(value[i]) && !isBlank(raw[at])) i++
    else {
      const startsFold = raw[at] === '\n' && style !== '>'
      at += style === "'" && raw[at] === "'" ? 2 : 1
      i++
      while (startsFold && isBlank(raw[at])) at++
    }
  }
  return at
}
