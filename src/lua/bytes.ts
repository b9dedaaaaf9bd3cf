// A Lua string is a sequence of bytes. Here it is a JavaScript string with one character per byte.
import { spendOnBytes } from './meter.ts'

const nonAscii = /[\u0080-\uffff]/
const encoder = new TextEncoder()
const decoder = new TextDecoder('utf-8', { ignoreBOM: true })

/** One well-formed UTF-8 sequence of two bytes or more. */
export const multibyte =
  /[\xc2-\xdf][\x80-\xbf]|(?:\xe0[\xa0-\xbf]|\xed[\x80-\x9f]|[\xe1-\xec\xee\xef][\x80-\xbf])[\x80-\xbf]|(?:\xf0[\x90-\xbf]|[\xf1-\xf3][\x80-\xbf]|\xf4[\x80-\x8f])[\x80-\xbf]{2}/
const sequence = new RegExp(multibyte.source, 'y')

const sliceLength = 8192

export function fromByteArray(bytes: Uint8Array): string {
  let result = ''
  for (let start = 0; start < bytes.length; start += sliceLength) {
    result += Reflect.apply(String.fromCharCode, undefined, bytes.subarray(start, start + sliceLength))
  }
  return result
}

export function toByteArray(bytes: string): Uint8Array {
  const array = new Uint8Array(bytes.length)
  for (let i = 0; i < bytes.length; i++) array[i] = bytes.charCodeAt(i)
  return array
}

export const toBytes = (text: string): string =>
  nonAscii.test(text) ? fromByteArray(encoder.encode(text)) : text

/** Like Go, and unlike TextDecoder, gives one U+FFFD for each byte of a broken sequence. */
export function toText(bytes: string): string {
  if (!nonAscii.test(bytes)) return bytes
  const array = toByteArray(bytes)
  const text = decoder.decode(array)
  if (!text.includes('\ufffd')) return text
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes.charCodeAt(at)
    sequence.lastIndex = at
    if (byte >= 0xc2 && byte <= 0xf4 && sequence.test(bytes)) at = sequence.lastIndex - 1
    else if (byte >= 0x80) array[at] = 0xff
  }
  return decoder.decode(array)
}

/** In JavaScript a slice keeps its whole string alive, so a small part of a long one is copied. */
export function partOf(bytes: string, start: number | undefined, end: number): string {
  const part = bytes.slice(start, end)
  if (bytes.length <= 2 * part.length + 512) return part
  spendOnBytes(part.length, 'copied')
  return ` ${part}`.slice(1)
}

/** Splits into UTF-8 characters, still as bytes. A stray byte counts as one character. */
export const characters = (bytes: string): string[] =>
  bytes.match(new RegExp(`${multibyte.source}|.`, 'gs')) ?? []
