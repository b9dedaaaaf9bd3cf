// What the scripts of one kind read from its objects, worked out without running them.
import type { Operation } from '../../karmada/operations.ts'
import { EACH, type Steps } from '../../resource/steps.ts'
import { absorb, emptyUsage, reach, type Usage } from '../../resource/usage.ts'
import { fieldsIn, InputField, tablesIn, union, type Value } from '../flow/values.ts'
import type { Source } from '../source/source.ts'

export type Sources = Partial<Record<Operation, Source>>

/** What AggregateStatus asks of an item's status. */
export const itemStatusOf = (sources: Sources): InputField | undefined =>
  sources.AggregateStatus?.flow.inputs.status.at([EACH, 'status'])

/** What ReflectStatus may put at a path of an item's status. */
export function reflectedAt(sources: Sources, steps: Steps): Value {
  return steps.reduce<Value>((value, step) => {
    const copied = fieldsIn(value).flatMap((field) => {
      const { stored = [] } = field.children.get(step) ?? {}
      return stored.length > 0 ? stored : new InputField(field.input, [...field.steps, step])
    })
    const built = tablesIn(value).map((table) => {
      if (step === EACH) return table.values()
      // `for key, value in pairs(status) do copy[key] = value end` keeps each key.
      const loop = fieldsIn(table.rest).filter((field) => field.steps.at(-1) === EACH)
      const kept = loop.map((field) => new InputField(field.input, field.steps.with(-1, step)))
      return table.entries.get(step) ?? (kept.length > 0 ? kept : table.rest)
    })
    return union(copied, ...built)
  }, sources.InterpretStatus?.flow.result ?? [])
}

/** The keys that a script itself sets in a value. */
export function namedAt(value: Value): string[] {
  const set = fieldsIn(value).flatMap(({ children }) =>
    [...children].filter(([, child]) => child.stored.length > 0),
  )
  const keys = [...tablesIn(value).flatMap(({ entries }) => [...entries]), ...set].map(([key]) => key)
  return [...new Set(keys.filter((key) => typeof key === 'string'))]
}

/** All scripts together. What AggregateStatus reads in an item counts for the field that it was reflected from. */
export function usageOf(sources: Sources): Usage {
  const usage = emptyUsage()
  for (const source of Object.values(sources))
    absorb(absorb(usage, source?.flow.inputs.desired), source?.flow.inputs.observed)
  function carry(field: InputField): void {
    const origins = sources.InterpretStatus
      ? fieldsIn(reflectedAt(sources, field.steps.slice(2))).map(({ steps }) => steps)
      : [field.steps.slice(1)]
    if (origins.length === 0) field.children.forEach(carry)
    for (const origin of origins) {
      for (let depth = 1; depth <= origin.length; depth++)
        reach(usage, origin.slice(0, depth)).uses.add('read')
      absorb(reach(usage, origin), field)
    }
  }
  const itemStatus = itemStatusOf(sources)
  if (itemStatus) carry(itemStatus)
  return usage
}
