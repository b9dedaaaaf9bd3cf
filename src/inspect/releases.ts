const NEWEST_MINOR = 19
const OLDEST_MINOR = 4

/** The Karmada minor releases that run Lua customizations, newest first. */
export const releases: string[] = Array.from(
  { length: NEWEST_MINOR - OLDEST_MINOR + 1 },
  (_, age) => `1.${NEWEST_MINOR - age}`,
)
