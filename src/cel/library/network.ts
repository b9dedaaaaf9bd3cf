import {
  type Address,
  formatAddress,
  maskAddress,
  type Prefix,
  parseAddress,
  parsePrefix,
} from '../../kube/go/netip.ts'
import { goQuote } from '../../kube/go-text.ts'
import { type Definition, define, needing } from '../overloads.ts'
import { needs } from '../releases.ts'
import { CelError, NO_OVERLOAD, Opaque } from '../runtime/values.ts'

const isSameAddress = (a: Address, b: Address): boolean =>
  a.bytes.length === b.bytes.length && a.bytes.every((byte, i) => byte === b.bytes[i])

class Ip extends Opaque<Address> {
  constructor(address: Address) {
    super('net.IP', address, isSameAddress)
  }

  override get size(): number {
    return this.content.bytes.length
  }
}

class Cidr extends Opaque<Prefix> {
  constructor(prefix: Prefix) {
    super('net.CIDR', prefix, (a, b) => a.bits === b.bits && isSameAddress(a.address, b.address))
  }

  override get size(): number {
    return Math.ceil(this.content.bits / 8)
  }
}

const covers = ({ address, bits }: Prefix, other: Address): boolean =>
  isSameAddress(maskAddress(address, bits), maskAddress(other, bits))

/** A test for an address in any of these ranges. */
function within(...ranges: string[]): (address: Address) => boolean {
  const prefixes = ranges.map((range) => parsePrefix(range) as Prefix)
  return (address) => prefixes.some((prefix) => covers(prefix, address))
}

const isMapped = within('::ffff:0:0/96')
const mappedFault = (text: string): string => `IPv4-mapped IPv6 address ${goQuote(text)} is not allowed`

function toIp(text: string): Ip | CelError {
  const address = parseAddress(text)
  if ('error' in address)
    return new CelError(
      `IP Address ${goQuote(text)} parse error during conversion from string: ${address.error}`,
    )
  if (address.zone) return new CelError(`IP address ${goQuote(text)} with zone value is not allowed`)
  return isMapped(address) ? new CelError(mappedFault(text)) : new Ip(address)
}

function toCidr(text: string): Cidr | CelError {
  const context = 'network address parse error during conversion from string: '
  const prefix = parsePrefix(text)
  if ('error' in prefix) return new CelError(context + context + prefix.error)
  return isMapped(prefix.address) ? new CelError(context + mappedFault(text)) : new Cidr(prefix)
}

function containsIp({ content }: Cidr, other: Ip | string): boolean | CelError {
  const ip = typeof other === 'string' ? toIp(other) : other
  return ip instanceof CelError ? NO_OVERLOAD : covers(content, ip.content)
}

function containsCidr({ content }: Cidr, other: Cidr | string): boolean | CelError {
  const cidr = typeof other === 'string' ? toCidr(other) : other
  return cidr instanceof CelError
    ? cidr
    : content.bits <= cidr.content.bits && covers(content, cidr.content.address)
}

function classes(): Record<string, (address: Address) => boolean> {
  const special = {
    isUnspecified: within('0.0.0.0/32', '::/128'),
    isLoopback: within('127.0.0.0/8', '::1/128'),
    isLinkLocalUnicast: within('169.254.0.0/16', 'fe80::/10'),
  }
  const notGlobal = [...Object.values(special), within('224.0.0.0/4', '255.255.255.255/32', 'ff00::/8')]
  return {
    ...special,
    isLinkLocalMulticast: ({ bytes: [a, b = 0, c, ...rest] }) =>
      rest.length === 1 ? a === 224 && b === 0 && c === 0 : a === 255 && b % 16 === 2,
    isGlobalUnicast: (address) => !notGlobal.some((test) => test(address)),
  }
}

export const network = (): Definition[] =>
  needing(needs.network, [
    define('ip(string): IP', toIp),
    define('isIP(string): bool', (text: string) => toIp(text) instanceof Ip),
    define('ip::isCanonical(string): bool', (text: string) => {
      const ip = toIp(text)
      return ip instanceof CelError ? ip : formatAddress(ip.content) === text
    }),
    define('IP.family(): int', ({ size }: Ip) => (size === 4 ? 4n : 6n)),
    ...Object.entries(classes()).map(([name, test]) =>
      define(`IP.${name}(): bool`, ({ content }: Ip) => test(content)),
    ),
    define('string(IP): string', ({ content }: Ip) => formatAddress(content)),

    define('cidr(string): CIDR', toCidr),
    define('isCIDR(string): bool', (text: string) => toCidr(text) instanceof Cidr),
    define(['CIDR.containsIP(string): bool', 'CIDR.containsIP(IP): bool'], containsIp),
    define(['CIDR.containsCIDR(string): bool', 'CIDR.containsCIDR(CIDR): bool'], containsCidr),
    define('CIDR.ip(): IP', ({ content }: Cidr) => new Ip(content.address)),
    define('CIDR.prefixLength(): int', ({ content }: Cidr) => BigInt(content.bits)),
    define(
      'CIDR.masked(): CIDR',
      ({ content: { address, bits } }: Cidr) => new Cidr({ address: maskAddress(address, bits), bits }),
    ),
    define(
      'string(CIDR): string',
      ({ content }: Cidr) => `${formatAddress(content.address)}/${content.bits}`,
    ),
  ])
