import type { Dialect } from '../lua/dialect.ts'
import { libraryNames } from '../lua/names.ts'
import { has } from './releases.ts'

/** The Lua of a release. */
export const dialectOf = (release: string | undefined): Dialect => ({
  isOlder: !has(release, 'newerLua'),
  without: has(release, 'stringAndMath') ? [] : ['string', 'math'],
  unrefused: [
    ...(has(release, 'refusesUnsafeGlobals') ? [] : libraryNames._G.refused),
    ...(has(release, 'limitsStrings') ? [] : libraryNames.string.refused),
  ],
  takesLongStrings: !has(release, 'limitsStrings'),
})
