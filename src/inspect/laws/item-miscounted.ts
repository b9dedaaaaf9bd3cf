// Finds a GetReplicas that walks a whole list of groups and shows only some of their counts.
// The scheduler then places fewer replicas than the object runs.
//
//   for _, group in ipairs(obj.spec.groups) do total = group.replicas end
import { formatPath, getIn, isObject, type Json, mapValues } from '../../kube/json.ts'
import { placesRead, wasRead } from '../evidence/places-read.ts'
import type { Law } from '../rule.ts'
import { changed } from '../search/places.ts'

const raised = (value: Json): Json =>
  isObject(value) ? mapValues(value, raised) : typeof value === 'number' ? value + 10 : value

export const itemMiscounted: Law = {
  id: 'item-miscounted',
  title: 'Not every item of a list counts',
  lesson: "The count stands for the whole object. Add each item's count to the total.",
  operations: ['InterpretReplica'],
  *check(script) {
    const { source } = script
    for (const start of script.starts) {
      for (const { input, path, value } of placesRead(script, start)) {
        if (!Array.isArray(value) || value.length < 2) continue
        // An item whose count is not even read was passed over on purpose.
        const counted = source.flow.counts
          .filter(({ steps }) => steps.length > path.length)
          .map(({ steps }) => steps.slice(path.length + 1))
        const ends = [0, value.length - 1]
        if (
          !counted.some((steps) =>
            ends.every((index) => wasRead(start, { input, path: [...path, index, ...steps] })),
          )
        )
          continue
        const trials = ends.map((index) =>
          script.trial(
            `an object with more replicas in ${formatPath([...path, index])}`,
            changed(start.args, input, [...path, index], raised(getIn(value, [index]) ?? null)),
          ),
        )
        const [trial, ...others] = trials.filter(
          ({ run }) => run.results?.replica === start.run.results?.replica,
        )
        if (!trial || others.length > 0) continue
        // The least or the greatest of the counts is the same in any order.
        const items = getIn(trial.args.desired, path) as Json[]
        const { results } = script.run(changed(trial.args, input, path, items.toReversed()))
        if (!results || results.replica === trial.run.results?.replica) continue
        const recording = script.record(trial)
        const overwrite = recording.assigned.findLast((target) =>
          source.flow
            .fieldsOf(source.assignedTo(target) ?? target)
            .some((field) => source.flow.counts.includes(field)),
        )
        return yield {
          range: source.rangeFor(overwrite ?? recording.exit),
          message: `For ${trial.name}, the count stays at ${trial.run.results?.replica}, although it rises if that item stands elsewhere in the list.`,
          shownBy: trial,
        }
      }
    }
  },
}
