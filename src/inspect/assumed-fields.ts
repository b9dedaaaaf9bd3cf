// Without a CRD, nothing says whether most fields of a spec are required. Those that a script cannot do without
// are no finding, but they were taken for granted, and the user is told so.
import { formatSteps } from '../resource/steps.ts'
import type { Unchecked } from '../text/diagnostic.ts'
import { listedAsCode } from '../text/words.ts'
import { placesRead } from './evidence/places-read.ts'
import type { ReviewedScript } from './reviewed-script.ts'
import { changed } from './search/places.ts'

const MAX_TRIED = 60
const MAX_NAMED = 8

export function assumedFields(script: ReviewedScript): string[] {
  const { subject, passing } = script
  if (subject.schema || subject.kind.builtIn) return []
  const isNeeded = new Map<string, boolean>()
  for (const trial of passing) {
    for (const { input, path } of placesRead(script, trial)) {
      const field = subject.fieldAt(input, path)
      const name = formatSteps(field?.steps ?? [])
      if (field?.presence !== 'unknown' || isNeeded.has(name) || isNeeded.size === MAX_TRIED) continue
      isNeeded.set(name, script.run(changed(trial.args, input, path, undefined)).error !== undefined)
    }
  }
  return [...isNeeded].filter(([, needed]) => needed).map(([name]) => name)
}

export function describeAssumed(fields: string[]): Unchecked[] {
  const names = [...new Set(fields)].sort()
  if (names.length === 0) return []
  const [verb, them] = names.length > 1 ? ['are', 'one of them'] : ['is', 'it']
  const message = `Whether ${listedAsCode(names, MAX_NAMED)} ${verb} always set. A script fails without ${them}, so add the CRD or a guard.`
  return [{ id: 'fields-assumed', message }]
}
