import type { Json } from '../../kube/json.ts'

/** Ends a sentence. */
export const didYouMean = (meant: string | undefined): string =>
  meant ? `; did you mean \`${meant}\`?` : '.'

/** `String` would throw on a map with a `toString` key. */
export const asText = (value: Json | undefined): string =>
  typeof value === 'object' ? JSON.stringify(value) : String(value)
