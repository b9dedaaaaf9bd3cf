import { child, type Field, texts, wordsOf } from './fields.ts'

const words = (text: string): Set<string> => new Set(text.split(/\s+/))

const finished = words('succeeded success successful completed complete finished done')

const good =
  words(`${[...finished].join(' ')} ready running active available healthy bound deployed established
  provisioned installed initialized exists created compliant green ok valid synced synchronized operational online
  connected accepted admitted applied stable reconciled programmed promoted configured scheduled discoverable issued
  resolved normal latest date pass passed`)

/** The scripts look for these too, in values that no sample showed. */
export const faultStems = [
  'fail',
  'error',
  'invalid',
  'degraded',
  'unhealthy',

  'abort',
  'exceeded',
]

export const namesFault = (text: string): boolean =>
  faultStems.some((stem) => text.toLowerCase().includes(stem))

const bad = words(
  'stalled err warn warning unavailable unready rejected denied faulted red orphan orphaned fallback missing',
)
const negations = words('not non no un out partially partial')
const waiting = words('pending waiting being')

const hasWord = (text: string, set: Set<string>): boolean => wordsOf(text).some((word) => set.has(word))

export const isUnderway = (text: string): boolean =>
  hasWord(text, waiting) || wordsOf(text).some((word) => word.endsWith('ing') && !good.has(word))

/** `Failed` and `NotReady` are; `NoErrors` and `RestartOnFailure` are not. */
export function isBadWord(text: string): boolean {
  const isBad = namesFault(text) || hasWord(text, bad)
  return hasWord(text, negations) ? !isBad && hasWord(text, good) : isBad && !wordsOf(text).includes('on')
}

/** `Running` and `ClusterReady` are; `NotReady`, `InstallFailed` and `Upgrading` are not. */
export const isGoodWord = (text: string): boolean =>
  hasWord(text, good) && !isBadWord(text) && !hasWord(text, negations) && !isUnderway(text)

/** The name of a flag that is true when something is wrong. */
export const isAlarm = (key: string): boolean => isBadWord(key) || wordsOf(key)[0] === 'no'

export const isFinished = (text: string): boolean => isGoodWord(text) && hasWord(text, finished)

/** A kind that can be `NotReady` or `NonCompliant` can be `Ready` or `Compliant`. */
export const unnegated = (text: string): string =>
  text.replace(/^(?:[Nn]o[tn]|NO[TN]|Partially)[_ -]?(?=[A-Z])/, '')

/** The capitalised or quoted words of a description that could be values: `Known types are "Ready" and Synced`. */
export const valuesMentioned = (description = ''): string[] =>
  [...description.matchAll(/(?<=["'`])[A-Za-z]+(?=["'`])|(?<=[\w,:-] )[A-Z][A-Za-z]+/g)].map(([word]) => word)

export const isScheduled = (kind: string): boolean => /Cron|Scheduled/.test(kind)

/** Failover would move such an object if it counted as unhealthy while it runs. */
export const runsToCompletion = (kind: string, status: Field): boolean =>
  !isScheduled(kind) &&
  (/(Job|Run|Workflow|Task|Backup|Restore)$/.test(kind) ||
    ['completionTime', 'terminationTime', 'finishedAt'].some((key) => {
      const { values, schema } = child(status, key)
      return values.length > 0 || schema
    }))

const phaseKeys = [
  /^health$/,
  /^phase$/,
  /^state$/,
  /^(overall|current)?(status|state|phase)$/i,
  /(status|state|phase|^compliant)$/i,
]

/** How surely a key holds a phase: 0 is surest, and -1 not at all. */
export const phaseRank = (key: string): number =>
  /^(desired|previous|last)/.test(key) ? -1 : phaseKeys.findIndex((pattern) => pattern.test(key))

export interface Phases {
  /** The finished ones first. */
  good: string[]
  others: string[]
  /** Whether the input shows none of `good`. */
  areUsual: boolean
}

/** The values that a phase may take, by the objects, the schema and custom. */
export function phasesOf({ name, values, schema }: Field, isJob: boolean): Phases {
  const allowed = texts(schema?.enum)
  const seen = [...allowed, ...texts(values)].filter(Boolean)
  const known =
    seen.length > 0
      ? seen
      : valuesMentioned(schema?.description).filter((word) => isGoodWord(word) || isBadWord(word))
  const [example = 'Ready'] = known
  const spelled = (usual: string): string[] =>
    allowed.length > 0
      ? []
      : (/^[^a-z]+$/.test(example)
          ? usual.toUpperCase()
          : /^[^A-Z]+$/.test(example)
            ? usual.toLowerCase()
            : usual
        ).split(' ')
  const shown = [...known, ...(allowed.length > 0 ? [] : known.map(unnegated))].filter(isGoodWord)
  const usual = name === 'health' ? 'Green Healthy' : 'Ready Running Active Healthy Succeeded'
  const running = isJob
    ? [...shown, ...spelled('Running Succeeded Completed')]
    : shown.length > 0
      ? shown
      : spelled(usual)
  // What runs can be paused on purpose, and failover should not move it for that.
  const pauses = shown.some((value) => /^running$/i.test(value))
  const paused = pauses
    ? [...spelled('Paused Suspended'), ...allowed.filter((value) => /^(paused|suspended)$/i.test(value))]
    : []
  const good = [...new Set([...running, ...paused])].sort(
    (a, b) => Number(isFinished(b)) - Number(isFinished(a)),
  )
  const others = [...new Set([...known, ...spelled('Failed')])].filter((value) => !good.includes(value))
  return { good, others, areUsual: shown.length === 0 }
}
