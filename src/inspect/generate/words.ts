// What the usual names and values of a status say about an object. They only order guesses.

const wordsOf = (text: string): string[] =>
  text.split(/[^a-zA-Z]+|(?<=[a-z])(?=[A-Z])/).map((word) => word.toLowerCase())

const WELL =
  /^(true|ready|running|healthy|available|active|succeeded|success(ful)?|completed?|serving|online|synced|bound|stable|ok|up|established|passed|deployed|green|reconciled)$/
const FAILED =
  /^(fail(ed|ing|ures?)?|errors?|errored|degraded|unhealthy|unavailable|unready|not|offline|down|crash(ed)?|broken|lost|rejected|invalid|stalled|red|critical|misscheduled)$/
const WAITING =
  /^(false|unknown|pending|waiting|queued|progressing|creating|initializing|starting|reconciling|terminating|paused?|suspend(ed)?|disabled?|stopped|none)$/

export const soundsFailed = (text: string): boolean => wordsOf(text).some((word) => FAILED.test(word))

/** Failed, or not there yet. */
export const soundsUnwell = (text: string): boolean =>
  wordsOf(text).some((word) => FAILED.test(word) || WAITING.test(word))

export const soundsWell = (text: string): boolean =>
  !soundsUnwell(text) && wordsOf(text).some((word) => WELL.test(word))

export const isPhaseKey = (key: string): boolean => /^(phase|state|health)$/.test(wordsOf(key).at(-1) ?? '')
