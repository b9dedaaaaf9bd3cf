const NEWEST_MINOR = 19
const OLDEST_MINOR = 4

/** The Karmada minor releases that run Lua customizations, newest first. */
export const releases: string[] = Array.from(
  { length: NEWEST_MINOR - OLDEST_MINOR + 1 },
  (_, age) => `1.${NEWEST_MINOR - age}`,
)

/** When something arrived: a minor release, then the patches of older ones that were given it too. */
export type Since = string

function parse(release: string): { minor: number; patch: number } {
  const [major = 0, minor = 0, patch = Number.POSITIVE_INFINITY] = release.split('.').map(Number)
  return { minor: major * 100 + minor, patch }
}

/** `1.12` stands for its last patch, and no release for the newest. */
export function has(release: string | undefined, since: Since): boolean {
  if (release === undefined) return true
  const running = parse(release)
  const [first, ...backports] = since.split(' ').map(parse)
  return (
    running.minor >= (first?.minor ?? 0) ||
    backports.some(({ minor, patch }) => running.minor === minor && running.patch >= patch)
  )
}

/** Reads `1.12`, `1.12.3` or `v1.12.3`, as `karmadactl version` prints it. */
export function readRelease(given: unknown): { release: string | undefined } | { error: string } {
  if (given === undefined) return { release: undefined }
  const [, release, minor = ''] =
    (typeof given === 'string' && /^v?((1\.\d+)(?:\.\d+)?)$/.exec(given.trim())) || []
  if (releases.includes(minor)) return { release }
  return {
    error: `The release must be a text from "${releases.at(-1)}" to "${releases[0]}", with or without a patch number.`,
  }
}

export const STRING_AND_MATH: Since = '1.6 1.4.3 1.5.1'

/** The first release that refuses one of the functions that Karmada refuses today. */
export const refusedSince = (name: string): string =>
  ['gsub', 'rep', 'dump'].includes(name) ? '1.13' : '1.9'
