/** Something a rule uses that Kubernetes has not always had. */
export interface Need {
  feature: string
  /** The release that brought it: 28 is 1.28. */
  minor: number
  /** Open to new rules in that very release. Other features wait one release, so that a cluster can roll back. */
  atOnce?: boolean
}

export const needs = {
  optionals: { feature: 'optional values', minor: 28 },
  mixedOrdering: { feature: 'ordering between numbers of different types', minor: 28 },
  quantity: { feature: 'the quantity library', minor: 28 },
  sets: { feature: 'the sets library', minor: 29 },
  stringFormat: { feature: 'format() and strings.quote()', minor: 29 },
  network: { feature: 'the IP and CIDR libraries', minor: 30 },
  namedFormats: { feature: 'the format library', minor: 31 },
  plainKeywords: { feature: 'a reserved word as a field name, unescaped', minor: 31 },
  twoVariables: { feature: 'two-variable comprehensions', minor: 32 },
  semver: { feature: 'the semver library', minor: 33 },
  optionalLists: { feature: 'first(), last() and unwrapping a list of optionals', minor: 33, atOnce: true },
  listExtension: { feature: 'the list extension', minor: 34 },
} satisfies Record<string, Need>

/** Validation rules are on by default from 1.25. */
const FIRST_MINOR = 25

/** The oldest 1.<minor> that accepts a new rule with these needs, and the need that decides it. */
export function oldestRelease(needed: readonly Need[]): { minor: number; because?: Need } {
  let oldest: { minor: number; because?: Need } = { minor: FIRST_MINOR }
  for (const need of needed) {
    const minor = need.atOnce ? need.minor : need.minor + 1
    if (minor > oldest.minor) oldest = { minor, because: need }
  }
  return oldest
}
