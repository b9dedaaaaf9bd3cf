// Go's `net/netip`, which refuses leading zeros and names each fault.
import { goQuote } from '../go-text.ts'

export interface Address {
  /** 4 or 16 of them. */
  bytes: number[]
  zone?: string
}

export interface Prefix {
  address: Address
  bits: number
}

/** The bytes, or what is wrong. */
type Parsed = number[] | string

const fault = (message: string, rest: string): string => (rest ? `${message} (at ${goQuote(rest)})` : message)

function parseIpv4(text: string): Parsed {
  const bytes: number[] = []
  let digits = ''
  for (let i = 0; i < text.length; i++) {
    const character = text.charAt(i)
    if (character >= '0' && character <= '9') {
      if (digits === '0') return 'IPv4 field has octet with leading zero'
      digits += character
      if (Number(digits) > 255) return 'IPv4 field has value >255'
    } else if (character === '.') {
      if (!digits || i === text.length - 1)
        return fault('IPv4 field must have at least one digit', text.slice(i))
      if (bytes.length === 3) return 'IPv4 address too long'
      bytes.push(Number(digits))
      digits = ''
    } else return fault('unexpected character', text.slice(i))
  }
  return bytes.length < 3 ? 'IPv4 address too short' : [...bytes, Number(digits)]
}

function parseIpv6(text: string): Parsed {
  const bytes: number[] = []
  let gap = text.startsWith('::') ? 0 : -1
  let rest = gap === 0 ? text.slice(2) : text
  while (bytes.length < 16 && (rest || gap < 0)) {
    const digits = /^[\da-f]*/i.exec(rest)?.[0] ?? ''
    if (digits.length > 4) return fault('each group must have 4 or less digits', rest)
    if (!digits) return fault('each colon-separated field must have at least one digit', rest)
    if (rest[digits.length] === '.') {
      if (gap < 0 && bytes.length !== 12) {
        return fault('embedded IPv4 address must replace the final 2 fields of the address', rest)
      }
      if (bytes.length > 12)
        return fault('too many hex fields to fit an embedded IPv4 at the end of the address', rest)
      const tail = parseIpv4(rest)
      if (typeof tail === 'string') return tail
      bytes.push(...tail)
      rest = ''
      break
    }
    const group = Number.parseInt(digits, 16)
    bytes.push(group >> 8, group & 255)
    rest = rest.slice(digits.length)
    if (!rest) break
    if (rest[0] !== ':') return fault('unexpected character, want colon', rest)
    if (rest === ':') return fault('colon must be followed by more characters', rest)
    rest = rest.slice(1)
    if (rest[0] !== ':') continue
    if (gap >= 0) return fault('multiple :: in address', rest)
    gap = bytes.length
    rest = rest.slice(1)
  }
  if (rest) return fault('trailing garbage after address', rest)
  if (bytes.length === 16) return gap < 0 ? bytes : 'the :: must expand to at least one field of zeros'
  if (gap < 0) return 'address string too short'
  return bytes.toSpliced(gap, 0, ...Array<number>(16 - bytes.length).fill(0))
}

export function parseAddress(text: string): Address | { error: string } {
  const result = (parsed: Parsed, zone?: string) =>
    typeof parsed === 'string' ? { error: `ParseAddr(${goQuote(text)}): ${parsed}` } : { bytes: parsed, zone }
  const separator = /[.:%]/.exec(text)?.[0]
  if (separator === '.') return result(parseIpv4(text))
  if (separator !== ':') return result(separator ? 'missing IPv6 address' : 'unable to parse IP')
  const percent = text.indexOf('%')
  if (percent < 0) return result(parseIpv6(text))
  const zone = text.slice(percent + 1)
  return result(zone ? parseIpv6(text.slice(0, percent)) : 'zone must be a non-empty string', zone)
}

export function parsePrefix(text: string): Prefix | { error: string } {
  const failure = (message: string) => ({ error: `netip.ParsePrefix(${goQuote(text)}): ${message}` })
  const slash = text.lastIndexOf('/')
  if (slash < 0) return failure("no '/'")
  const address = parseAddress(text.slice(0, slash))
  if ('error' in address) return failure(address.error)
  if (address.zone) return failure('IPv6 zones cannot be present in a prefix')
  const digits = text.slice(slash + 1)
  if (!/^(?:0|[1-9]\d{0,17})$/.test(digits)) return failure(`bad bits after slash: ${goQuote(digits)}`)
  const bits = Number(digits)
  return bits > address.bytes.length * 8 ? failure('prefix length out of range') : { address, bits }
}

/** The canonical form of RFC 5952: lower case, and the first longest run of zero groups left out. */
export function formatAddress({ bytes }: Address): string {
  if (bytes.length === 4) return bytes.join('.')
  const groups = Array.from({ length: 8 }, (_, i) => (bytes[2 * i] ?? 0) * 256 + (bytes[2 * i + 1] ?? 0))
  const text = groups.map((group) => group.toString(16)).join(':')
  const [longest] = [...text.matchAll(/\b0(?::0)+\b/g)].sort((a, b) => b[0].length - a[0].length)
  if (!longest) return text
  const before = text.slice(0, Math.max(longest.index - 1, 0))
  return `${before}::${text.slice(longest.index + longest[0].length + 1)}`
}

/** The address with everything after its first `bits` bits cleared. */
export const maskAddress = ({ bytes }: Address, bits: number): Address => ({
  bytes: bytes.map((byte, i) => byte & (0xff00 >> Math.min(Math.max(bits - 8 * i, 0), 8))),
})
