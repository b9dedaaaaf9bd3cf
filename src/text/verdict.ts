import type { Diagnostic, Severity, Unchecked } from './diagnostic.ts'
import { counted } from './words.ts'

/** What a run found, and what it left out. */
export interface Account<Found = Diagnostic, Gap = Unchecked> {
  findings: Found[]
  notChecked: Gap[]
}

export interface Verdict {
  /** Only `ok` is shown in green. */
  tone: Severity | 'unchecked' | 'ok'
  headline: string
  errors: number
  warnings: number
  unchecked: number
  isFinished: boolean
}

export type FailOn = 'error' | 'warning' | 'unchecked'

/** The gaps that are work left undone. The others are what the inputs do not let anybody know. */
const UNFINISHED = ['unfinished', 'review-failed', 'probes-skipped', 'cases-not-run']

/** For work that was asked for and could not be done, such as after a fault of Rulepad's own. */
export const unfinished = (message: string): Unchecked => ({ id: 'unfinished', message })

/** The one place where an account becomes a colour and a headline. `passed` is the headline of a clean run. */
export function verdictOf(
  account: { findings: readonly { severity: Severity }[]; notChecked: readonly { id: string }[] },
  passed = 'No problems found',
): Verdict {
  const count = (wanted: Severity): number =>
    account.findings.filter(({ severity }) => severity === wanted).length
  const counts = {
    error: count('error'),
    warning: count('warning'),
    unchecked: account.notChecked.length,
    info: count('info'),
  }
  const tone = (['error', 'warning', 'unchecked', 'info'] as const).find((each) => counts[each] > 0) ?? 'ok'
  const isFinished = account.notChecked.every(({ id }) => !UNFINISHED.includes(id))
  const parts = [
    counts.error > 0 && counted(counts.error, 'error'),
    counts.warning > 0 && counted(counts.warning, 'warning'),
    counts.info > 0 && counted(counts.info, 'note'),
    counts.unchecked > 0 && `${counts.unchecked} not checked`,
  ]
    .filter(Boolean)
    .join(', ')
  const isOnlyGaps = tone === 'unchecked' && counts.info === 0
  const summary = tone === 'ok' ? passed : isOnlyGaps ? `${passed}, but ${parts}` : parts
  return {
    tone,
    headline: isFinished ? summary : `Did not finish: ${parts}`,
    errors: counts.error,
    warnings: counts.warning,
    unchecked: counts.unchecked,
    isFinished,
  }
}

/** 1 for a failure that is certain. Otherwise 2 for a run that could not finish, which so never passes. */
export function exitStatus(
  { errors, warnings, unchecked, isFinished }: Verdict,
  failOn: FailOn = 'error',
): 0 | 1 | 2 {
  if (errors > 0 || (failOn !== 'error' && warnings > 0)) return 1
  if (!isFinished) return 2
  return failOn === 'unchecked' && unchecked > 0 ? 1 : 0
}

type InFile<T> = T & { path: string }

/** Joins what the reader said of several texts. Each key becomes the `path` of its entries. */
export function accountOf<Gap extends Unchecked>(
  inputs: Record<string, { diagnostics: Diagnostic[]; notChecked: Gap[] }>,
): Account<InFile<Diagnostic>, InFile<Gap>> {
  const entries = Object.entries(inputs)
  return {
    findings: entries.flatMap(([path, { diagnostics }]) => diagnostics.map((each) => ({ ...each, path }))),
    notChecked: entries.flatMap(([path, { notChecked }]) => notChecked.map((each) => ({ ...each, path }))),
  }
}
