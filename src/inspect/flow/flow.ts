import { componentsType, dependenciesType, requirementsType } from '../../karmada/go-types/types.ts'
import { type InputName, inputsOf, type Operation, operations } from '../../karmada/operations.ts'
import type { Node } from '../../lua/syntax/nodes.ts'
import type { Script } from '../../lua/syntax/parse.ts'
import { decodeAs } from './library.ts'
import { fieldsIn, InputField, itemsOf, sourcesOf, tablesIn, union, use, type Value } from './values.ts'
import { Walker } from './walker.ts'

/** What a script does with its inputs on any of its paths, worked out without running it. */
export interface Flow {
  inputs: Record<InputName, InputField>
  /** What the entry function may return first. */
  result: Value
  /** The fields that hold a replica count: those that it is computed from, or written to. */
  counts: InputField[]
  /** The fields that an expression, or the target of an assignment, may stand for. */
  fieldsOf(node: Node): InputField[]
  /** The constant texts that an expression may be. */
  textsOf(node: Node): string[]
  /** False if the script is too large to follow, or computes a key in a way that is not understood. */
  isComplete: boolean
}

const resultTypes: Partial<Record<Operation, string[]>> = {
  InterpretReplica: ['int32', requirementsType],
  InterpretComponent: [componentsType],
  InterpretHealth: ['bool'],
  InterpretDependency: [dependenciesType],
}

export function flowOf({ chunk, scopes }: Script, operation: Operation): Flow {
  const inputs = {
    desired: new InputField('desired'),
    observed: new InputField('observed'),
    status: new InputField('status'),
    replicas: new InputField('replicas'),
  }
  const walker = new Walker(scopes)
  walker.run(chunk.body)
  const entry = walker.lookUp({ type: 'Identifier', name: operations[operation].luaFunction })
  const results = walker.call(
    entry,
    inputsOf(operation).map((input) => [inputs[input]]),
  )
  for (const [index, type] of (resultTypes[operation] ?? []).entries()) decodeAs(results[index] ?? [], type)

  const [result = []] = results
  const counts = countsOf(operation, result, inputs)
  use(counts, 'numeric')
  return {
    inputs,
    result,
    counts,
    fieldsOf: (node) => fieldsIn(walker.values.get(node) ?? []),
    textsOf: (node) => (walker.values.get(node) ?? []).filter((atom) => typeof atom === 'string'),
    isComplete: !walker.isExhausted && !walker.hasUnknownKeys,
  }
}

function countsOf(operation: Operation, result: Value, { desired, replicas }: Flow['inputs']): InputField[] {
  if (operation === 'InterpretReplica') return sourcesOf(result)
  if (operation === 'InterpretComponent')
    return sourcesOf(union(...tablesIn(itemsOf(result)).map(({ entries }) => entries.get('replicas'))))
  if (operation !== 'ReviseReplica') return []

  /** Also inside a table that is stored, as in `spec.workers = { replicas = count }`. */
  function holders(field: InputField | undefined, value: Value): InputField[] {
    if (!field) return []
    const inside = tablesIn(value).flatMap(({ entries, spellings }) =>
      [...entries].flatMap(([key, entry]) => {
        if (typeof key !== 'string' || !sourcesOf(entry).includes(replicas)) return []
        const [child, spelling] = [field.child(key), spellings.get(key)]
        if (spelling) child?.writes.add(spelling)
        return child ?? []
      }),
    )
    return sourcesOf(value).includes(replicas) ? [field, ...inside] : inside
  }
  return desired.descendants().flatMap((field) => holders(field, field.stored))
}
