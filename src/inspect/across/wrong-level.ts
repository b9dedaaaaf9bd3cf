import { operations } from '../../karmada/operations.ts'
import type { Node } from '../../lua/syntax/nodes.ts'
import type { Fix } from '../../text/diagnostic.ts'
import type { Check, Sighting } from '../check.ts'
import { formatSteps, type Steps } from '../flow/shape.ts'
import type { Field } from '../flow/values.ts'
import type { Kind } from '../generate/kind.ts'
import { causeOf } from '../probing/culprit.ts'
import { renameKey, replace } from '../source/edits.ts'
import { isAccess, keyOf } from '../source/nodes.ts'
import type { Source } from '../source/source.ts'
import { type Home, homeOf } from './homes.ts'

/** Moves an access one level down or up. A read allows for a missing map in between. */
function moved(source: Source, node: Node, { steps }: Field, home: Steps): Fix | undefined {
  if (node.type !== 'MemberExpression') return undefined
  if (home.length === steps.length) return renameKey(node, String(home.at(-1)))
  const [key, between] = [node.identifier.name, home.at(-2)]
  let base: string
  if (home.length > steps.length) {
    base = `${source.textOf(node.base)}.${between}`
    if (!source.isTarget(node) && between !== 'metadata' && between !== 'spec') base = `(${base} or {})`
    if (node.base.type === 'LogicalExpression') return undefined
  } else if (isAccess(node.base) && node.base.base.type !== 'LogicalExpression')
    base = source.textOf(node.base.base)
  else return undefined
  return { title: `Change to ${base}.${key}`, edits: [replace(node, `${base}.${key}`)] }
}

function isMeant(source: Source, kind: Kind, field: Field, home: Home, node: Node): boolean {
  const key = field.steps.at(-1)
  // A helper may be given other tables too, where the key is right.
  if (source.flow.fieldsOf(node).some((each) => each.steps.at(-1) === key && !homeOf(kind, each))) return true
  if (field.writes.size > 0) {
    const isScratch = field.input !== 'desired' || !operations[source.operation].changesObject
    return isScratch || source.assignedTo(node)?.type === 'NilLiteral'
  }
  // A script that tries both places allows for either layout.
  const other = source.flow.inputs[field.input].at(home.steps)
  return !home.isFixed && field.uses.has('guarded') && other !== field.parent && !!other?.uses.has('read')
}

function* misplaced(source: Source, kind: Kind, parent: Field): Generator<Sighting> {
  for (const field of parent.children.values()) {
    const home = homeOf(kind, field)
    if (!home) yield* misplaced(source, kind, field)
    const isWrite = field.writes.size > 0
    const node = home && source.spellingOf(field, isWrite)
    if (!home || !node || isMeant(source, kind, field, home, node)) continue

    const [wrong, right] = [field.steps, home.steps].map((steps) =>
      field.input === 'status' ? `item.${formatSteps(steps.slice(1))}` : formatSteps(steps),
    )
    const effect = isWrite ? 'is written where nothing reads it' : 'is always nil'
    yield {
      range: source.rangeFor(node),
      message: home.isFixed
        ? `\`${wrong}\` ${effect}, because the field is at \`${right}\`.`
        : `The script ${isWrite ? 'writes' : 'reads'} \`${wrong}\`, but the samples have that field at \`${right}\`.`,
      cause: isAccess(node) ? causeOf(source, node) : undefined,
      fix: () => {
        const fixes = [...field.reads, ...field.writes].map((each) => moved(source, each, field, home.steps))
        const [first] = fixes
        return first && fixes.every(Boolean)
          ? { ...first, edits: fixes.flatMap((fix) => fix?.edits ?? []) }
          : undefined
      },
    }
  }
}

/** ReviseReplica must write the count where GetReplicas reads it. */
function* countElsewhere(source: Source, kind: Kind): Generator<Sighting> {
  const read = kind.sources.InterpretReplica?.flow.counts ?? []
  const written = source.flow.counts
  const isSame = (a: Field, b: Field): boolean => a.steps.join() === b.steps.join()
  if (read.some((field) => written.some((other) => isSame(field, other)))) return
  for (const field of written) {
    const home = read.find(({ steps }) => steps.at(-1) === field.steps.at(-1))
    const node = source.spellingOf(field, true)
    if (!home || !node || keyOf(node) === undefined) continue
    yield {
      range: source.rangeFor(node),
      message: `The count is written to \`${formatSteps(field.steps)}\`, but GetReplicas reads it from \`${formatSteps(home.steps)}\`.`,
      cause: isAccess(node) ? causeOf(source, node) : undefined,
    }
  }
}

export const wrongLevel: Check = {
  *lint(source, kind) {
    if (source.operation === 'ReviseReplica') yield* countElsewhere(source, kind)
    const { desired, observed, status } = source.flow.inputs
    for (const root of [desired, observed, status]) yield* misplaced(source, kind, root)
  },
}
