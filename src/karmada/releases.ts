import { type Behaviour, behaviours, type Since } from './behaviours.ts'

/**
 * The Karmada minor releases that run Lua customizations, newest first. Answers were recorded from the builds
 * named here. What the others do was read from Karmada's history.
 */
export const releaseRows: { release: string; recordedFrom?: string }[] = [
  { release: '1.19', recordedFrom: 'f8fdd02' },
  { release: '1.18' },
  { release: '1.17', recordedFrom: 'v1.17.5' },
  { release: '1.16' },
  { release: '1.15' },
  { release: '1.14' },
  { release: '1.13' },
  { release: '1.12', recordedFrom: 'v1.12.10' },
  { release: '1.11' },
  { release: '1.10' },
  { release: '1.9', recordedFrom: 'v1.9.10' },
  { release: '1.8' },
  { release: '1.7' },
  { release: '1.6' },
  { release: '1.5' },
  { release: '1.4' },
]

export const releases: string[] = releaseRows.map(({ release }) => release)

function parse(release: string): { minor: number; patch: number } {
  const [major = 0, minor = 0, patch = Number.POSITIVE_INFINITY] = release.split('.').map(Number)
  return { minor: major * 100 + minor, patch }
}

/** `1.12` stands for its last patch, and no release for the newest. */
export function hasReached(release: string | undefined, since: Since): boolean {
  if (release === undefined) return true
  const running = parse(release)
  const [first, ...backports] = since.split(' ').map(parse)
  return (
    running.minor >= (first?.minor ?? 0) ||
    backports.some(({ minor, patch }) => running.minor === minor && running.patch >= patch)
  )
}

export const has = (release: string | undefined, behaviour: Behaviour): boolean =>
  hasReached(release, behaviours[behaviour])

/** The first minor release that has a behaviour, for a message. */
export const firstReleaseWith = (behaviour: Behaviour): string => behaviours[behaviour].replace(/ .*/, '')

/** Reads `1.12`, `1.12.3` or, as `karmadactl version` prints it, `v1.12.3` and `v1.19.0-rc.0`. */
export function readRelease(given: unknown): { release: string | undefined } | { error: string } {
  if (given === undefined) return { release: undefined }
  const [, minor = '', patch = ''] =
    (typeof given === 'string' && /^v?(1\.\d+)(?:(\.\d+)(?:[-+]\S+)?)?$/.exec(given.trim())) || []
  if (releases.includes(minor)) return { release: minor + patch }
  return {
    error: `The release must be a text from "${releases.at(-1)}" to "${releases[0]}", with or without a patch number.`,
  }
}
