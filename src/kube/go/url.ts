// Go's `net/url`. It keeps much that the browser's `URL` normalises or refuses.
import { goQuote } from '../go-text.ts'
import { parseAddress } from './netip.ts'

export interface Url {
  scheme: string
  user?: string
  /** With the port. */
  host: string
  /** What follows the scheme when no slash does, as in `mailto:a@b`. */
  opaque: string
  escapedPath: string
  query?: string
  fragment: string
}

type Failure = { error: string }

const escapeFault = (text: string): string | undefined => {
  const bad = /%(?![\da-f]{2}).{0,2}/is.exec(text)?.[0]
  return bad && `invalid URL escape ${goQuote(bad)}`
}

const bytesOfEscapes = (escapes: string): Uint8Array =>
  Uint8Array.from(escapes.split('%').slice(1), (hex) => Number.parseInt(hex, 16))

const decode = (text: string): string =>
  text.replace(/(?:%[\da-f]{2})+/gi, (escapes) => new TextDecoder().decode(bytesOfEscapes(escapes)))

const encodeCharacter = (character: string): string =>
  [...new TextEncoder().encode(character)]
    .map((byte) => `%${byte.toString(16).toUpperCase().padStart(2, '0')}`)
    .join('')

/** The path as written if that is a valid encoding, else encoded afresh. */
const escapePath = (path: string): string =>
  /^[\w.~!$&'()*+,;=:@[\]%/-]*$/.test(path)
    ? path
    : decode(path).replace(/[^\w.~$&+,/:;=@-]/gu, encodeCharacter)

function hostTextFault(text: string): string | undefined {
  const bad = /%(?!25|[89a-f][\da-f]).{0,2}|[ #/?@\\^`{|}]/is.exec(text)?.[0]
  if (!bad) return undefined
  return bad[0] === '%'
    ? `invalid URL escape ${goQuote(bad)}`
    : `invalid character ${goQuote(bad)} in host name`
}

function hostFault(host: string): string | undefined {
  const open = host.lastIndexOf('[')
  const close = host.lastIndexOf(']')
  if (open >= 0 && close < 0) return "missing ']' in host"
  const port = open >= 0 ? host.slice(close + 1) : (/:[^:]*$/.exec(host)?.[0] ?? '')
  if (!/^(?::\d*)?$/.test(port)) return `invalid port ${goQuote(port)} after host`
  if (open < 0) return hostTextFault(host)
  const literal = host.slice(open + 1, close)
  const address = parseAddress(decode(literal))
  if ('error' in address) return hostTextFault(literal) ?? `invalid host: ${address.error}`
  return hostTextFault(literal) ?? (address.bytes.length === 4 ? 'invalid IP-literal' : undefined)
}

const userFault = (user: string): string | undefined =>
  /^[\w.:~!$&'()*+,;=%@-]*$/.test(user) ? escapeFault(user) : 'net/url: invalid userinfo'

function cut(text: string, separator: string): [string, string | undefined] {
  const at = text.indexOf(separator)
  return at < 0 ? [text, undefined] : [text.slice(0, at), text.slice(at + 1)]
}

function parse(text: string, isRequest: boolean): Url | Failure {
  const failure = (message: string) => ({ error: `parse ${goQuote(text)}: ${message}` })
  if (/[^ -~\x80-\uffff]/.test(text)) return failure('net/url: invalid control character in URL')
  if (text === '') return failure('empty url')
  if (text.startsWith(':')) return failure('missing protocol scheme')
  const scheme = /^[a-z][a-z\d+.-]*(?=:)/i.exec(text)?.[0].toLowerCase() ?? ''
  const [rest, query] = cut(scheme ? text.slice(scheme.length + 1) : text, '?')
  const url: Url = { scheme, host: '', opaque: '', escapedPath: '', query, fragment: '' }
  if (text === '*') return { ...url, escapedPath: '*' }
  if (!rest.startsWith('/')) return scheme ? { ...url, opaque: rest } : failure('invalid URI for request')

  const hasAuthority = rest.startsWith('//') && (scheme !== '' || (!isRequest && !rest.startsWith('///')))
  const [authority] = hasAuthority ? cut(rest.slice(2), '/') : ['']
  const path = hasAuthority ? rest.slice(2 + authority.length) : rest
  const at = authority.lastIndexOf('@')
  const user = at < 0 ? undefined : authority.slice(0, at)
  const host = authority.slice(at + 1)
  const fault = hostFault(host) ?? userFault(user ?? '') ?? escapeFault(path)
  return fault ? failure(fault) : { ...url, user, host: decode(host), escapedPath: escapePath(path) }
}

/** `url.ParseRequestURI`: an absolute URL or an absolute path. It knows no fragments. */
export const parseRequestUri = (text: string): Url | Failure => parse(text, true)

/** `url.Parse`, for text that `parseRequestUri` accepts too. */
export function parseUrl(text: string): Url | Failure {
  const request = parseRequestUri(text)
  if ('error' in request) return request
  const [before, fragment = ''] = cut(text, '#')
  const url = parse(before, false)
  if ('error' in url) return url
  const fault = escapeFault(fragment)
  return fault ? { error: `parse ${goQuote(text)}: ${fault}` } : { ...url, fragment }
}

export function splitHost({ host }: Url): { hostname: string; port: string } {
  const port = /:(\d*)$/.exec(host)
  return { hostname: host.slice(0, port?.index).replace(/^\[(.*)\]$/s, '$1'), port: port?.[1] ?? '' }
}

/** Pairs that hold a semicolon or a bad escape are dropped. */
export function queryValues({ query = '' }: Url): Map<string, string[]> {
  const values = new Map<string, string[]>()
  for (const pair of query.split('&')) {
    if (!pair || pair.includes(';') || escapeFault(pair)) continue
    const [key = '', value = ''] = cut(pair.replaceAll('+', ' '), '=').map((part) => decode(part ?? ''))
    const list = values.get(key) ?? []
    list.push(value)
    values.set(key, list)
  }
  return values
}
