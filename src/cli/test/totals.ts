export interface Counts {
  passed: number
  /** Cases that failed. */
  failed: number
  /** Files and cases that cannot be read. */
  unreadable: number
  /** Cases that got no verdict. */
  notRun: number
  /** Files that were passed over. */
  gaps: number
}

/** One suite, as the chosen format prints it. */
export type SuiteReport = Counts & { printed: string }

export function totalOf(all: Counts[]): Counts {
  const sum = (key: keyof Counts): number => all.reduce((total, counts) => total + counts[key], 0)
  return {
    passed: sum('passed'),
    failed: sum('failed'),
    unreadable: sum('unreadable'),
    notRun: sum('notRun'),
    gaps: sum('gaps'),
  }
}

/** A file or a case that cannot be read counts as one failure. */
export function summaryOf({ passed, failed, unreadable, notRun, gaps }: Counts): string {
  const notChecked = notRun + gaps
  return `${passed} passed, ${failed + unreadable} failed${notChecked > 0 ? `, ${notChecked} not checked` : ''}\n`
}
