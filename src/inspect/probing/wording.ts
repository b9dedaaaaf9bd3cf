const MAX_NAMED = 3

/** "`a`, `b`, `c` and 2 more". */
export function listOf(names: string[]): string {
  const shown = names.slice(0, MAX_NAMED).map((name) => `\`${name}\``)
  const last = names.length > MAX_NAMED ? `${names.length - MAX_NAMED} more` : shown.pop()
  return shown.length > 0 ? `${shown.join(', ')} and ${last}` : (last ?? '')
}

/** Ends a sentence. */
export const didYouMean = (meant: string | undefined): string =>
  meant ? `; did you mean \`${meant}\`?` : '.'
