import type { Diagnostic } from './diagnostic.ts'

export type Decoded = { text: string; error?: undefined } | { text?: undefined; error: Diagnostic }

/** Strict, and keeps a byte order mark, so that the text can be written back as the same bytes. */
export function decodeUtf8(bytes: Uint8Array): Decoded {
  try {
    return { text: new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes) }
  } catch {
    const message = 'This file is not UTF-8 text. Save it again with the UTF-8 encoding.'
    return { error: { id: 'not-utf8', severity: 'error', message } }
  }
}
