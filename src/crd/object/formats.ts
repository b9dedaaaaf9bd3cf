import { parseAddress } from '../../kube/go/netip.ts'
import { isBase64, isDate, isDateTime, isDuration, isUuid } from '../../kube/go/strfmt.ts'
import { parseRequestUri } from '../../kube/go/url.ts'
import { dns1123LabelErrors, dns1123SubdomainErrors } from '../../kube/names.ts'

type Check = (text: string) => boolean

const matching =
  (pattern: RegExp): Check =>
  (text) =>
    pattern.test(text)

const byteLength = (text: string): number => new TextEncoder().encode(text).length

const isAddress: Check = (text) => !text.includes('%') && !('error' in parseAddress(text))

/** Kubernetes still reads addresses as Go did before 1.17, with leading zeros. */
const isSloppyAddress: Check = (text) => isAddress(text.replace(/(^|[.:])0+(?=[\da-f])/gi, '$1'))

function isCidr(text: string): boolean {
  const [, address = '', bits] = /^([^/]*)\/(\d+)$/.exec(text) ?? []
  return isSloppyAddress(address) && Number(bits) <= (address.includes(':') ? 128 : 32)
}

function isMac(text: string): boolean {
  const isWellFormed = /^[\da-f]{2}([:-])[\da-f]{2}(\1[\da-f]{2})+$|^[\da-f]{4}(\.[\da-f]{4})+$/i.test(text)
  return isWellFormed && [12, 16, 40].includes(text.replace(/[:.-]/g, '').length)
}

function isHostname(text: string): boolean {
  const labels = text.split('.')
  if (byteLength(text) > 255 || labels.some((label) => byteLength(label) > 63)) return false
  // A name without dots may only have a hyphen as its second character.
  if (labels.length === 1) return /^[\d\p{S}\p{L}]-?[\d\p{S}\p{L}]*$/u.test(text)
  const isLabel = matching(/^(?!-)[\d\p{S}\p{L}-]+(?<!-)$/u)
  return /^\p{L}{2,}$/u.test(labels.pop() ?? '') && labels.every(isLabel)
}

/** RFC 5322 as Go's net/mail reads it: an address, alone or in angle brackets after a name. */
function isEmail(text: string): boolean {
  const atomText = String.raw`[^\0- \x7f()<>[\]:;@\\,".]`
  const dotAtom = String.raw`${atomText}+(?:\.${atomText}+)*`
  const quoted = String.raw`"(?:[^"\\\0-\x08\n-\x1f]|\\.)+"`
  const address = String.raw`(?:${dotAtom}|${quoted})@ *(?:${dotAtom}|\[[\da-fA-F.:]+\])`
  const name = String.raw`(?:${atomText}|[. \t]|${quoted})*`
  const comment = String.raw`(?:[ \t]*\([^()]*\))*`
  return new RegExp(String.raw`^(?:[ \t]*${address}|${name}< *${address}>)${comment}[ \t]*$`).test(text)
}

const uuidOfVersion =
  (marks: RegExp): Check =>
  (text) =>
    isUuid(text) && marks.test(text.replaceAll('-', '').slice(12))

const checksum = (digits: string[], weigh: (digit: number, index: number) => number): number =>
  digits.reduce((sum, digit, index) => sum + weigh(digit === 'X' ? 10 : Number(digit), index), 0)

function isIsbn10(text: string): boolean {
  const digits = text.replace(/[\s-]/g, '')
  return /^\d{9}[\dX]$/.test(digits) && checksum([...digits], (digit, i) => digit * (i + 1)) % 11 === 0
}

function isIsbn13(text: string): boolean {
  const digits = text.replace(/[\s-]/g, '')
  return /^\d{13}$/.test(digits) && checksum([...digits], (digit, i) => digit * (i % 2 ? 3 : 1)) % 10 === 0
}

function isCreditCard(text: string): boolean {
  const digits = text.replace(/\D/g, '')
  const issuers =
    /^(4\d{12}(\d{3})?|5[1-5]\d{14}|6(011|5\d\d)\d{12}|3[47]\d{13}|3(0[0-5]|[68]\d)\d{11}|(2131|1800|35\d{3})\d{11})$/
  const luhn = (digit: number, i: number): number => (i % 2 ? digit * 2 - (digit > 4 ? 9 : 0) : digit)
  return issuers.test(digits) && checksum([...digits].reverse(), luhn) % 10 === 0
}

function isRgbColor(text: string): boolean {
  const channels = /^rgb\((.*)\)$/s.exec(text)?.[1]?.split(',') ?? []
  return (
    channels.length === 3 && channels.every((value) => /^\s*(0|[1-9]\d*)\s*$/.test(value) && +value < 256)
  )
}

const enforced = new Map<string, Check>([
  ['bsonobjectid', matching(/^[\da-f]{24}$/i)],
  ['byte', isBase64],
  ['cidr', isCidr],
  ['creditcard', isCreditCard],
  ['date', isDate],
  ['datetime', isDateTime],
  ['duration', isDuration],
  ['email', isEmail],
  ['hexcolor', matching(/^#?([\da-f]{3}){1,2}$/i)],
  ['hostname', isHostname],
  ['ipv4', (text) => text.includes('.') && isSloppyAddress(text)],
  ['ipv6', (text) => text.includes(':') && isAddress(text)],
  ['isbn', (text) => isIsbn10(text) || isIsbn13(text)],
  ['isbn10', isIsbn10],
  ['isbn13', isIsbn13],
  ['mac', isMac],
  ['password', () => true],
  ['rgbcolor', isRgbColor],
  ['ssn', matching(/^\d{3}[- ]\d{2}[- ]\d{4}$/)],
  ['uri', (text) => !('error' in parseRequestUri(text))],
  ['uuid', isUuid],
  ['uuid3', uuidOfVersion(/^3/)],
  ['uuid4', uuidOfVersion(/^4...[89ab]/i)],
  ['uuid5', uuidOfVersion(/^5...[89ab]/i)],
])

/** 1.34 knows these, and checks defaults against them, but holds objects to the formats of 1.33. */
const upcoming = new Map<string, Check>([
  ['k8sshortname', (text) => dns1123LabelErrors(text).length === 0],
  ['k8slongname', (text) => dns1123SubdomainErrors(text).length === 0],
])

const normalized = (format: string): string => format.replaceAll('-', '')

export const isEnforced = (format = ''): boolean => enforced.has(normalized(format))

export const formatCheck = (format: string): Check | undefined =>
  enforced.get(normalized(format)) ?? upcoming.get(normalized(format))
