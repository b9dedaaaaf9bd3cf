// The most that one call can cost, and the size of its result. A call with no row here costs 1.
import type { Checked } from '../checker/check.ts'
import { isSameType, paramOf } from '../checker/types.ts'
import type { Overload } from '../overloads.ts'
import { sizeOf } from '../runtime/values.ts'
import { byName } from './run-costs.ts'

/** Arithmetic stops at 2^64 - 1, which also stands for an unknown size. */
export const UNKNOWN = 2n ** 64n - 1n

const smaller = (a: bigint, b: bigint): bigint => (a < b ? a : b)
export const larger = (a: bigint, b: bigint): bigint => (a > b ? a : b)
export const capped = (value: bigint): bigint => smaller(value, UNKNOWN)

/** In doubles, as the server does it, rounding errors and all. */
const scaled = (size: bigint, factor: number): bigint =>
  capped(BigInt(Math.ceil(Number(capped(size)) * factor)))
const scan = (size: bigint): bigint => scaled(size, 0.1)

interface CallSite {
  overload: Overload
  args: Checked[]
  /** The size of an argument, the target of a method being the first. */
  size: (index: number) => bigint
  /** The size of the first argument's items, which is known only in a schema. */
  itemSize: () => bigint
}

interface Estimate {
  cost: bigint
  size?: bigint
}

type Estimator = (site: CallSite) => Estimate | undefined

const TEXT = ['string', 'bytes']
const paramName = ({ overload }: CallSite, index = 0): string => overload.params[index]?.name ?? ''
const isList = ({ args }: CallSite): boolean => args[0]?.type.name === 'list'

const scanOnce: Estimator = ({ size }) => ({ cost: scan(size(0)) })
const scanShorter: Estimator = ({ size }) => ({ cost: scan(smaller(size(0), size(1))) })
const patternCost = ({ size }: CallSite): bigint => scan(size(0) + 1n) * scaled(size(1), 0.25)
const parsedArgument = (site: CallSite): bigint => (paramName(site, 1) === 'string' ? scan(site.size(1)) : 0n)

const equality: Estimator = (site) => {
  const [left, right] = site.args as [Checked, Checked]
  const name = isSameType(left.type, right.type) ? left.type.name : ''
  if (name === 'kubernetes.NamedFormat') return { cost: 7n }
  if (name === 'kubernetes.URL') return { cost: site.size(1) === UNKNOWN ? 1n : scan(site.size(1)) }
  return /^(?:net|kubernetes)\./.test(name) ? { cost: 1n } : scanShorter(site)
}

const addition: Estimator = (site) => {
  if (paramName(site) !== 'list' && !TEXT.includes(paramName(site))) return undefined
  const size = site.size(0) + site.size(1)
  return { cost: paramName(site) === 'list' ? 1n : scan(size), size }
}

const listWalk: Estimator = (site) => {
  if (!isList(site)) return scanOnce(site)
  const hasText = TEXT.includes(paramOf((site.args[0] as Checked).type).name)
  return { cost: site.size(0) * (1n + (hasText ? scan(site.itemSize()) : 0n)) }
}

const replacement: Estimator = ({ args, size }) => {
  const [text, inserted] = [size(0), size(2)]
  const least = args[1]?.kind === 'literal' ? sizeOf(args[1].value) : 0
  const cost = scaled(text, 0.2)
  if (least === 0) return { cost, size: text + (text + 1n) * inserted }
  return { cost, size: inserted <= least ? text : BigInt(Math.ceil(Number(text) / least)) * inserted }
}

const splitting: Estimator = ({ args: [, , limit], size }) => ({
  cost: scaled(size(0), 0.2),
  size:
    limit?.kind === 'literal' && typeof limit.value === 'bigint' ? BigInt.asUintN(64, limit.value) : size(0),
})

const joining: Estimator = (site) => {
  const count = site.size(0)
  const separators = site.args.length > 1 ? larger(count - 1n, 0n) * site.size(1) : 0n
  const size = (isList(site) ? count * site.itemSize() : 0n) + separators
  return { cost: scan(size), size }
}

/** The server lets these sizes wrap around. */
const grown = (site: CallSite, factor: bigint, extra = 0n): Estimate => ({
  cost: scan(site.size(0)),
  size: BigInt.asUintN(64, site.size(0) * factor + extra),
})

const ESTIMATORS = byName<Estimator>([
  ['_&&_ _||_', () => ({ cost: 0n })],
  ['_==_', equality],
  ['_!=_', scanShorter],
  ['_<_ _<=_ _>_ _>=_', (site) => (TEXT.includes(paramName(site)) ? scanShorter(site) : undefined)],
  ['_+_', addition],
  ['@in', (site) => (paramName(site, 1) === 'list' ? { cost: scaled(site.size(1), 1) } : undefined)],
  ['startsWith endsWith', ({ size }) => ({ cost: scan(size(1)) })],
  ['contains', ({ size }) => ({ cost: scan(size(0)) * scan(size(1)) })],
  ['matches', (site) => (site.overload.isMethod ? { cost: patternCost(site) } : undefined)],
  ['find findAll', (site) => ({ cost: patternCost(site), size: site.size(0) })],
  ['lowerAscii upperAscii trim substring url', (site) => grown(site, 1n)],
  ['string', (site) => (paramName(site) === 'bytes' ? grown(site, 1n) : undefined)],
  ['bytes', (site) => (paramName(site) === 'string' ? grown(site, 4n) : undefined)],
  ['strings.quote', (site) => grown(site, 2n, 2n)],
  ['split', splitting],
  ['replace', replacement],
  ['join', joining],
  ['isSorted sum min max indexOf lastIndexOf', listWalk],
  ['format quantity isQuantity semver isSemver isIP cidr isCIDR', scanOnce],
  ['ip', (site) => (site.overload.isMethod ? undefined : scanOnce(site))],
  ['ip.isCanonical', ({ size }) => ({ cost: scaled(size(0), 0.2) })],
  ['containsIP', (site) => ({ cost: 4n + parsedArgument(site) })],
  ['containsCIDR', (site) => ({ cost: 7n + parsedArgument(site) })],
  ['validate', ({ size }) => ({ cost: scaled(scan(size(1)), 32) })],
  ['sets.contains sets.intersects', ({ size }) => ({ cost: 1n + scaled(size(0) * size(1), 1) })],
  ['sets.equivalent', ({ size }) => ({ cost: 1n + scaled(size(0) * size(1), 2) })],
])

export const estimateCall = (site: CallSite): Estimate =>
  ESTIMATORS.get(site.overload.name)?.(site) ?? { cost: 1n }
