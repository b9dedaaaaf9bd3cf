// What the keys and values of an object usually mean. These are guesses: a CRD, a sample or a script outranks them.

/** `ClusterRunning`, `app-ready` and `NOT_READY` as lower-case words. */
export const wordsOf = (text: string): string[] =>
  text.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+/g)?.map((word) => word.toLowerCase()) ?? []

const setOf = (words: string): Set<string> => new Set(words.split(/\s+/))
const hasWord = (text: string, words: Set<string>): boolean => wordsOf(text).some((word) => words.has(word))

const FINISHED = 'succeeded success successful completed complete finished done'
const finished = setOf(FINISHED)
const well = setOf(`${FINISHED} true ready running serving active available healthy bound deployed established
  provisioned installed initialized exists created compliant green ok up valid synced synchronized operational online
  connected accepted admitted applied stable reconciled programmed promoted configured scheduled issued resolved
  normal latest pass passed`)

/** A word with one of these in it names a fault, whatever else it says. Drafted scripts look for them too. */
export const faultStems = ['fail', 'error', 'invalid', 'degraded', 'unhealthy', 'abort', 'exceeded']
const faults =
  setOf(`stalled err warn warning unavailable unready rejected denied faulted red orphan orphaned missing
  offline down crash crashed broken lost critical misscheduled`)
const negations = setOf('not non no un out partially partial')
const waiting = setOf('pending waiting being queued progress')
const idle = setOf('false unknown pause paused suspend suspended disable disabled stopped none')

export const hasFaultStem = (text: string): boolean =>
  faultStems.some((stem) => text.toLowerCase().includes(stem))

/** `Failed` and `NotReady` do. `NoErrors` and `RestartOnFailure` do not. */
export function soundsFailed(text: string): boolean {
  const namesFault = hasFaultStem(text) || hasWord(text, faults)
  if (hasWord(text, negations)) return !namesFault && hasWord(text, well)
  return namesFault && !wordsOf(text).includes('on')
}

/** `Pending` and `Upgrading` do. `Running` does not. */
export const soundsUnderway = (text: string): boolean =>
  hasWord(text, waiting) || wordsOf(text).some((word) => word.endsWith('ing') && !well.has(word))

/** Failed, not there yet, or switched off. */
export const soundsUnwell = (text: string): boolean =>
  soundsFailed(text) ||
  soundsUnderway(text) ||
  hasWord(text, idle) ||
  (hasWord(text, negations) && !hasFaultStem(text))

/** `Running` and `ClusterReady` do. `NotReady`, `InstallFailed` and `Upgrading` do not. */
export const soundsWell = (text: string): boolean => hasWord(text, well) && !soundsUnwell(text)

export const soundsFinished = (text: string): boolean => soundsWell(text) && hasWord(text, finished)

/** A key whose text sums up how the object is. */
export const isPhaseKey = (key: string): boolean =>
  /^(phase|state|status|health)$/.test(wordsOf(key).at(-1) ?? '') && !/^(desired|previous|last)/.test(key)

export const isTimeKey = (key: string): boolean => /(Time|Timestamp|At|Date)$/.test(key)
export const isNameKey = (key: string): boolean => /name(space)?$/i.test(key)
export const isGenerationKey = (key: string): boolean => /generation$/i.test(key)
export const isAmountKey = (key: string): boolean => /^(cpu|memory|(ephemeral-)?storage)$/.test(key)

const counted = setOf('count number num total size')
const wellCounts = setOf('ready available healthy running active succeeded')
const otherCounts = setOf('current updated desired expected pending terminating')

/**
 * What a number under this key counts: those that are `well`, those that are `ill`, or a `total` of either.
 * Undefined for a limit, a generation or any other number that does not grow with the object.
 */
export function countRole(key: string): 'well' | 'ill' | 'total' | undefined {
  const words = wordsOf(key)
  const isLimit = words.some((word) =>
    /^(min|max|limit|threshold|percent|collision|restart|retry|retries)/.test(word),
  )
  if (isLimit || isGenerationKey(key) || isTimeKey(key)) return undefined
  const isState = (word: string): boolean =>
    wellCounts.has(word) || otherCounts.has(word) || negations.has(word) || soundsFailed(word)
  const isPlural = (word: string): boolean =>
    /[^su]s$/.test(word) && !/^(\w*seconds|minutes|hours|days|millis|ms|bytes)$/.test(word)
  const isCount = hasWord(key, counted) || words.some(isPlural) || (words.length > 0 && words.every(isState))
  if (!isCount) return undefined
  if (soundsFailed(key)) return 'ill'
  return hasWord(key, wellCounts) && !/^(desired|expected)/.test(key) ? 'well' : 'total'
}

/** A key that is sure to hold a number. `ready` alone may be a flag. */
export const isCountKey = (key: string): boolean =>
  /(replicas|count|generation|port|pods|scheduled|parallelism)$|^(number|num|min|max|total)/i.test(key)
