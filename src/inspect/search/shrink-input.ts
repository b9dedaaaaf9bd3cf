import { objectInputsOf } from '../../karmada/inputs/arguments.ts'
import type { Operation } from '../../karmada/operations.ts'
import { getIn, isObject, type Json, type JsonObject, type Path } from '../../kube/json.ts'
import type { Field } from '../../resource/field.ts'
import { stepsOf } from '../../resource/steps.ts'
import { withMembers } from './call-changes.ts'
import { withPossible } from './field-changes.ts'
import { type Call, type Input, withOneChangeLess } from './input.ts'
import { shrink } from './search.ts'
import type { Subject } from './subject.ts'

/** Past this many items, a list is first tried by halves. */
const LONG_LIST = 8

/** Karmada's own labels and annotations are left out of an example unless a script looks at them. */
function mayGo(field: Field, path: Path): boolean {
  if (typeof path.at(-1) === 'number') return true
  if (path[0] !== 'metadata' || path.length === 1) return field.presence !== 'always'
  if (path[1] === 'name' || path[1] === 'namespace') return false
  return field.presence !== 'always' || !field.usage.uses.has('read')
}

/** A path, and what is left there: nothing, or half of a list. */
type Cut = [path: Path, rest?: Json[]]

/** Each before its children, and from the end, so that removing an item moves none that is still to come. */
function* cutsIn(current: () => JsonObject | undefined, parent: Path = []): Generator<Cut> {
  const [start, value] = [current(), getIn(current(), parent)]
  if (Array.isArray(value) && value.length > LONG_LIST) {
    for (const half of [value.slice(0, value.length / 2), value.slice(value.length / 2)]) {
      yield [parent, half]
      if (current() !== start) return yield* cutsIn(current, parent)
    }
  }
  const steps = Array.isArray(value) ? [...value.keys()] : isObject(value) ? Object.keys(value) : []
  for (const step of steps.reverse()) {
    const before = current()
    yield [[...parent, step]]
    if (current() === before) yield* cutsIn(current, [...parent, step])
  }
}

/** The smallest input that can exist and on which something still holds. */
export function shrinkInput(
  subject: Subject,
  operation: Operation,
  input: Input,
  holds: (input: Input) => boolean,
): Input {
  const { root } = subject.kind
  const simplest = shrink(input, withOneChangeLess, holds)
  let current = simplest

  function without(object: JsonObject, [path, rest]: Cut): JsonObject | undefined {
    if (!rest && !mayGo(root.at(stepsOf(path)), path)) return undefined
    return withPossible(root, object, path, rest)
  }

  /** One pass over the input, which goes on from whatever `current` has become. */
  function* cuts(): Generator<Call | undefined> {
    for (let index = (current.args.items?.length ?? 0) - 1; index >= 0; index--) {
      const { args, members } = current
      if (args.items?.length === 1) break
      yield {
        args: { ...args, items: args.items?.toSpliced(index, 1) },
        members: members?.toSpliced(index, 1),
      }
    }
    for (const name of objectInputsOf(operation)) {
      for (const cut of cutsIn(() => current.args[name])) {
        const object = without(current.args[name] ?? {}, cut)
        yield object && { args: { ...current.args, [name]: object }, members: current.members }
      }
    }
    for (const index of current.members?.keys() ?? []) {
      for (const cut of cutsIn(() => current.members?.[index]))
        yield withMembers(subject, current, index, (member) => without(member, cut))
    }
  }

  const pass = cuts()
  function* smaller(from: Input): Generator<Input> {
    current = from
    for (let cut = pass.next(); !cut.done; cut = pass.next())
      if (cut.value) yield { ...from, ...cut.value, origin: 'generated', samples: undefined }
  }
  return shrink(simplest, smaller, holds)
}
