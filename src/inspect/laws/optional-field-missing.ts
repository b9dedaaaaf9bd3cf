// Finds a script that fails when an optional field is left out, or gives a component a count of nil.
// Controllers omit zero counts, so it breaks on the very object that is not ready.
//
//   return status.ready >= obj.spec.replicas
import { LuaTable } from '../../lua/values.ts'
import { type Failure, failuresLacking, isWrittenWhenZero, violationFor } from '../evidence/failures.ts'
import { representatives } from '../evidence/places-read.ts'
import { Recording, type Write } from '../evidence/recording.ts'
import type { ReviewedScript } from '../reviewed-script.ts'
import type { Law, Violation } from '../rule.ts'
import { changed, describePlace } from '../search/places.ts'
import { withDefault } from '../source/edits.ts'
import { leadsTo } from '../source/origins.ts'

export const optionalFieldMissing: Law = {
  id: 'optional-field-missing',
  title: 'Optional field may be missing',
  lesson: 'Controllers omit zero counts and empty lists, and users omit settings.',
  *check(script) {
    for (const failure of failuresLacking(script, 'field'))
      yield { ...violationFor(script, failure), ...doubtAbout(script, failure) }
    if (script.operation === 'InterpretComponent') yield* nilCounts(script)
  },
}

function doubtAbout(script: ReviewedScript, failure: Failure): Pick<Violation, 'severity' | 'advice'> {
  const { subject } = script
  const field = failure.place && subject.fieldAt(failure.place.input, failure.place.path)
  if (failure.trial.origin !== 'generated' || subject.schema || subject.kind.builtIn || field?.parent?.goType)
    return {}
  return isWrittenWhenZero(script, failure)
    ? {
        severity: 'info',
        advice:
          'A sample shows this one as 0, so its controller may always write it. Add the CRD to be sure.',
      }
    : { advice: 'If this one is always set, add the CRD: a required field is never dropped.' }
}

/** Karmada's result cannot tell a nil count from 0, but the recorded run can. */
function nilCountsIn(recording: Recording): Write[] {
  const [components] = recording.returned
  return (components instanceof LuaTable ? components.list : []).flatMap(
    (each) =>
      (each instanceof LuaTable &&
        each.get('replicas') === undefined &&
        recording.writeInto(each, 'replicas')) ||
      [],
  )
}

function* nilCounts(script: ReviewedScript): Generator<Violation> {
  const { source, subject, operation } = script
  for (const start of script.starts) {
    const asked = (start.run.reads ?? []).map(({ input, path }) => ({ input, path, value: null }))
    for (const place of representatives(asked)) {
      const { input, path } = place
      const count = source.flow.counts.find(
        (each) => each.steps.length === path.length && leadsTo(each, path),
      )
      if (!count || subject.fieldAt(input, path)?.presence === 'always') continue
      const args = changed(start.args, input, path, undefined)
      const recording = script.record({ args })
      const value = nilCountsIn(recording)
        .flatMap((write) => recording.valueOf(write) ?? [])
        .find((each) => source.flow.fieldsOf(each).includes(count))
      if (!value || recording.run.error) continue

      const { holder, field } = describePlace(operation, args, place)
      const name = `${holder} without ${field}`
      yield {
        range: source.rangeFor(value),
        message: `For ${name}, a component's \`replicas\` is nil, which Karmada silently reads as 0.`,
        shownBy: { name, args, origin: 'generated' },
        fixes: () => [
          { title: `Use 1 when ${source.textOf(value)} is nil`, edits: [withDefault(source, value, '1')] },
        ],
        isBroken: (run, each) => nilCountsIn(new Recording(source, run, each.args)).length > 0,
      }
    }
  }
}
