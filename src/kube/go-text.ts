const shortEscapes: Record<string, string> = {
  '\x07': '\\a',
  '\b': '\\b',
  '\f': '\\f',
  '\n': '\\n',
  '\r': '\\r',
  '\t': '\\t',
  '\v': '\\v',
  '"': '\\"',
  '\\': '\\\\',
}

function escapeCharacter(character: string): string {
  const code = character.codePointAt(0) ?? 0
  const [prefix, width] = code < 0x80 ? ['\\x', 2] : code < 0x10000 ? ['\\u', 4] : ['\\U', 8]
  return shortEscapes[character] ?? prefix + code.toString(16).padStart(width, '0')
}

/** Go's `%q`. */
export const goQuote = (text: string): string =>
  `"${text.replace(/["\\]|(?! )[\p{C}\p{Z}]/gu, escapeCharacter)}"`

/** Go orders strings by their UTF-8 bytes, which is code point order and not JavaScript's. */
export function compareBytes(a: string, b: string): number {
  let i = 0
  while (i < a.length && a.charCodeAt(i) === b.charCodeAt(i)) i++
  return (a.codePointAt(i) ?? -1) - (b.codePointAt(i) ?? -1)
}

/** How Kubernetes prints several errors as one. */
export function aggregateErrors(messages: string[]): string {
  const distinct = [...new Set(messages)]
  return distinct.length > 1 ? `[${distinct.join(', ')}]` : distinct.join('')
}

/** Go's `%v` and `%g` for a float, which turn to an exponent from 1e+06 and below 1e-04. */
export function goFloat(value: number): string {
  const scientific = value.toExponential()
  const exponent = Number(scientific.split('e')[1])
  return exponent < -4 || exponent >= 6 ? scientific.replace(/(?<=e[-+])\d$/, '0$&') : String(value)
}
