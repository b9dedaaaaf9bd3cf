import type { Diagnostic } from './diagnostic.ts'

export type Decoded = { text: string; error?: undefined } | { text?: undefined; error: Diagnostic }

/** Strict, because a replacement character would change the user's file without a word. */
export function decodeUtf8(bytes: Uint8Array): Decoded {
  try {
    return { text: new TextDecoder('utf-8', { fatal: true }).decode(bytes) }
  } catch {
    const message = 'This file is not UTF-8 text. Save it again with the UTF-8 encoding.'
    return { error: { id: 'not-utf8', severity: 'error', message } }
  }
}
