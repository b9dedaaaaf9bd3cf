import type { Json } from '../../kube/json.ts'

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

/** `String` would throw on a map with a `toString` key. */
export const asText = (value: Json | undefined): string =>
  typeof value === 'object' ? JSON.stringify(value) : String(value)
