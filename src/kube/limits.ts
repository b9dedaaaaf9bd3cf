import type { Diagnostic } from '../text/diagnostic.ts'

export const MAX_INPUT_BYTES: number = 10 * 1024 * 1024
export const MAX_DEPTH = 200

export function sizeRefusal(text: string): Diagnostic | undefined {
  // A UTF-16 unit takes one to three bytes, so most texts are settled without encoding them.
  if (text.length * 3 <= MAX_INPUT_BYTES) return undefined
  const bytes = text.length > MAX_INPUT_BYTES ? text.length : new TextEncoder().encode(text).length
  if (bytes <= MAX_INPUT_BYTES) return undefined
  const size = Math.ceil((bytes / 1024 / 1024) * 10) / 10
  return {
    id: 'input-limit',
    severity: 'error',
    message: `The input is too large: ${size} MiB, and the limit is 10 MiB.`,
  }
}
