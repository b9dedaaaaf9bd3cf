import { wordsOf } from './fields.ts'

const words = (text: string): Set<string> => new Set(text.split(/\s+/))

const good =
  words(`ready running active available healthy succeeded success successful completed complete bound
  deployed established provisioned installed initialized exists created compliant green ok valid synced synchronized
  operational online connected accepted admitted applied stable reconciled programmed promoted configured finished
  done scheduled discoverable issued normal latest date`)

const bad = words(`failed failure error errors degraded stalled invalid unhealthy unavailable unready rejected
  denied faulted aborted red`)

const negations = words('not non no un out pending waiting partially partial being')

export const isBadWord = (text: string): boolean => {
  const parts = wordsOf(text)
  return parts.some((word) => bad.has(word)) && !parts.some((word) => negations.has(word) || word === 'on')
}

/** `Running` and `ClusterReady` are; `NotReady`, `InstallFailed` and `Upgrading` are not. */
export function isGoodWord(text: string): boolean {
  const parts = wordsOf(text)
  const isUnderway = (word: string): boolean => word.endsWith('ing') && !good.has(word)
  return (
    parts.some((word) => good.has(word)) &&
    !parts.some((word) => bad.has(word) || negations.has(word) || isUnderway(word))
  )
}

/** A kind that can be `NotReady` or `NonCompliant` can be `Ready` or `Compliant`. */
export const unnegated = (text: string): string => text.replace(/^(?:[Nn]o[tn]|NO[TN])[_ -]?(?=[A-Z])/, '')

/** Spells usual values as the kind spells `example`: `Ready`, `READY` or `ready`. */
export function spelledLike(example: string, values: readonly string[]): string[] {
  if (/^[^a-z]+$/.test(example)) return values.map((value) => value.toUpperCase())
  return /^[^A-Z]+$/.test(example) ? values.map((value) => value.toLowerCase()) : [...values]
}

/** The capitalised or quoted words of a description that could be values: `Known types are "Ready" and Synced`. */
export const valuesMentioned = (description = ''): string[] =>
  [...description.matchAll(/(?<=["'`])[A-Za-z]+(?=["'`])|(?<=[\w,:-] )[A-Z][A-Za-z]+/g)].map(([word]) => word)

/** Kinds that run to completion. Failover would move them if they counted as unhealthy while running. */
export const runsToCompletion = (kind: string): boolean =>
  /(Job|Run|Workflow|Task|Backup|Restore|Experiment|SparkApplication)$/.test(kind) &&
  !/Cron|Scheduled/.test(kind)
