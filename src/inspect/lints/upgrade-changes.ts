// Finds a script that works on the user's release of Karmada, and fails or answers otherwise on a later one. Nothing
// checks the installed customizations during an upgrade, so the change shows only in production.
//
//   low, high = high, low   -- swaps up to 1.17, and not from 1.18
import { firstReleaseWith, hasReached, releases } from '../../karmada/releases.ts'
import { parse } from '../../lua/syntax/parse.ts'
import { statementOn } from '../evidence/failures.ts'
import type { Law, Violation } from '../rule.ts'
import { describeChange, isSameAnswer } from '../search/difference.ts'
import type { Source } from '../source/source.ts'
import { statementTraps } from './dialect-statements.ts'
import { lostValues } from './local-swap.ts'
import { skippedAssignments } from './skipped-assignment.ts'
import { undefinedNames } from './undefined-name.ts'

export const upgradeChanges: Law = {
  id: 'upgrade-changes',
  title: 'Changes when you upgrade Karmada',
  lesson: 'It works on your release. Mend it before you upgrade, since nothing checks it then.',
  find: (source, { release }) => laterFaults(source, release),

  *check(script) {
    const { source, run, operation } = script
    const { release } = script.subject
    const later = releasesAfter(release)
    // What can be read in the script names the cause better than a run does.
    if (later.length === 0 || laterFaults(source, release).length > 0) return
    for (const trial of script.passing) {
      const runOn = (each: string | undefined): ReturnType<typeof run> => run(trial.args, { release: each })
      const differsOn = (each: string | undefined): boolean => {
        const { results, error } = runOn(each)
        return error?.stage !== 'declined' && !isSameAnswer(operation, trial.run.results, results)
      }
      const first = differsOn(later.at(-1)) && later.find(differsOn)
      if (!first) continue
      const changed = runOn(first)
      yield {
        range: source.rangeFor(statementOn(source, changed.error?.line ?? changed.returnLine)),
        severity: 'info',
        message: `After an upgrade to Karmada ${first}, ${describeChange(trial.run, changed)}.`,
        shownBy: trial,
      }
      return
    }
  },
}

/** Oldest first. */
const releasesAfter = (release: string | undefined): string[] =>
  releases.filter((each) => !hasReached(release, each)).reverse()

/** What the lints that depend on the release find on it. */
const faultsOn = (source: Source, release: string | undefined): Violation[] =>
  [lostValues, skippedAssignments, statementTraps, undefinedNames].flatMap((find) => [
    ...find(source, release),
  ])

const placeOf = ({ range }: Violation): string => JSON.stringify(range)

function laterFaults(source: Source, release: string | undefined): Violation[] {
  const later = releasesAfter(release)
  if (later.length === 0) return []
  const { error } = parse(source.text)
  if (error?.range) {
    const message = `After an upgrade to Karmada ${firstReleaseWith('newerLua')}, \`goto\` is a keyword, and this no longer compiles.`
    return [{ range: error.range, severity: 'info', message, advice: 'As a key, write `["goto"]`.' }]
  }
  const present = new Set(faultsOn(source, release).map(placeOf))
  const coming = faultsOn(source, undefined).filter((fault) => !present.has(placeOf(fault)))
  const places = coming.length > 0 ? later.map((each) => faultsOn(source, each).map(placeOf)) : []
  return coming.map((fault): Violation => {
    const first = later[places.findIndex((found) => found.includes(placeOf(fault)))]
    const { range, advice, fixes } = fault
    const message = `After an upgrade to ${first}, ${fault.message.replace(/^When/, 'when')}`
    return { range, advice, fixes, severity: 'info', message }
  })
}
