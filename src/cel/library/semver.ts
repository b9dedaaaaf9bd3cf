import { goQuote } from '../../kube/go-text.ts'
import { type Definition, define, needing } from '../overloads.ts'
import { needs } from '../releases.ts'
import { CelError, Opaque, type Result } from '../runtime/values.ts'
import { comparisons } from './comparisons.ts'

interface Version {
  numbers: bigint[]
  prerelease: (bigint | string)[]
}

const PARTS = ['Major', 'Minor', 'Patch']

/** At the first two dots. */
function splitInThree(text: string): string[] {
  const parts = text.split('.')
  return parts.length > 3 ? [...parts.slice(0, 2), parts.slice(2).join('.')] : parts
}

function numberFault(digits: string, what: string): string | undefined {
  if (/^0./.test(digits)) return `${what} must not contain leading zeroes ${goQuote(digits)}`
  if (digits === '') return 'strconv.ParseUint: parsing "": invalid syntax'
  return digits.length > 20 || BigInt(digits) >= 2n ** 64n
    ? `strconv.ParseUint: parsing "${digits}": value out of range`
    : undefined
}

const strayFault = (text: string, allowed: RegExp, where: string): string | undefined =>
  allowed.test(text) ? undefined : `Invalid character(s) found in ${where} ${goQuote(text)}`

const isNumeric = (label: string): boolean => /^\d+$/.test(label)

const labelFault = (label: string, what: string): string | undefined =>
  label === '' ? `${what} is empty` : strayFault(label, /^[a-z\d-]+$/i, what.toLowerCase())

/** With the errors of `github.com/blang/semver`. */
function parseVersion(text: string): Version | CelError {
  if (text === '') return new CelError('Version string empty')
  const [major = '', minor = '', rest] = splitInThree(text)
  if (rest === undefined) return new CelError('No Major.Minor.Patch elements found')
  const [, patch = '', labels, build] = /^([^-+]*)(?:-([^+]*))?(?:\+(.*))?$/s.exec(rest) ?? []
  const numbers = [major, minor, patch]
  const prerelease = labels?.split('.') ?? []
  const fault = [
    ...numbers.map(
      (digits, i) =>
        strayFault(digits, /^\d*$/, `${PARTS[i]?.toLowerCase()} number`) ??
        numberFault(digits, `${PARTS[i]} number`),
    ),
    ...prerelease.map((label) =>
      isNumeric(label) ? numberFault(label, 'Numeric PreRelease version') : labelFault(label, 'Prerelease'),
    ),
    ...(build?.split('.') ?? []).map((label) => labelFault(label, 'Build meta data')),
  ].find(Boolean)
  if (fault) return new CelError(fault)
  return {
    numbers: numbers.map(BigInt),
    prerelease: prerelease.map((label) => (isNumeric(label) ? BigInt(label) : label)),
  }
}

/** Allows a leading `v`, leading zeros and missing numbers. */
function parseLooseVersion(text: string): Version | CelError {
  const parts = splitInThree(text.replace(/^v/, '')).map((part) =>
    part.length > 1 ? part.replace(/^0+/, '').replace(/^(?!\d)/, '0') : part,
  )
  if (parts.length < 3 && /[-+]/.test(parts.at(-1) ?? ''))
    return new CelError('short version cannot contain PreRelease/Build meta data')
  return parseVersion([...parts, '0', '0'].slice(0, 3).join('.'))
}

/** Numbers come before words, and a shorter list before a longer one. */
function compareLabels(a: Version['prerelease'], b: Version['prerelease']): number {
  for (const [i, ours] of a.entries()) {
    const theirs = b[i]
    if (theirs === undefined) return 1
    if (typeof ours !== typeof theirs) return typeof ours === 'bigint' ? -1 : 1
    if (ours !== theirs) return ours < theirs ? -1 : 1
  }
  return a.length < b.length ? -1 : 0
}

const compareVersions = (a: Version, b: Version): number =>
  compareLabels(a.numbers, b.numbers) ||
  Number(a.prerelease.length === 0) - Number(b.prerelease.length === 0) ||
  compareLabels(a.prerelease, b.prerelease)

function toSemver(text: string, isLoose = false): Result {
  const version = isLoose ? parseLooseVersion(text) : parseVersion(text)
  return version instanceof CelError
    ? version
    : new Opaque('kubernetes.Semver', version, (a, b) => compareVersions(a, b) === 0)
}

const constructors = (params: string): Definition[] => [
  define(`semver(${params}): Semver`, toSemver),
  define(
    `isSemver(${params}): bool`,
    (text: string, isLoose?: boolean) => !(toSemver(text, isLoose) instanceof CelError),
  ),
]

export const semver = (): Definition[] =>
  needing(needs.semver, [
    ...constructors('string'),
    ...PARTS.map((part, i) =>
      define(`Semver.${part.toLowerCase()}(): int`, ({ content }: Opaque<Version>) =>
        BigInt.asIntN(64, content.numbers[i] ?? 0n),
      ),
    ),
    ...comparisons('Semver', compareVersions),
  ])

/** The forms whose second argument asks for the text to be normalised first. */
export const looseSemver = (): Definition[] => needing(needs.semver, constructors('string, bool'))
