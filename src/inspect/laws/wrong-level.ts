// Finds a field that is read or written one level above or below its place.
// Such a read is always nil and such a write is ignored, and neither raises an error.
//
//   return status.observedGeneration == obj.generation
import { operations } from '../../karmada/operations.ts'
import type { Node } from '../../lua/syntax/nodes.ts'
import { formatSteps, type Steps } from '../../resource/steps.ts'
import type { Fix } from '../../text/diagnostic.ts'
import { type Home, homeOf } from '../evidence/homes.ts'
import { causeOf } from '../fixes/culprit.ts'
import type { InputField } from '../flow/values.ts'
import type { Lint, Subject, Violation } from '../rule.ts'
import { renameKey, replace } from '../source/edits.ts'
import { isAccess, keyOf } from '../source/nodes.ts'
import type { Source } from '../source/source.ts'

/** Moves an access one level down or up. A read allows for a missing map in between. */
function moved(source: Source, node: Node, { steps }: InputField, home: Steps): Fix | undefined {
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

function movedEverywhere(source: Source, field: InputField, home: Home): Fix[] {
  const fixes = [...field.reads, ...field.writes].map((each) => moved(source, each, field, home.steps))
  const [first] = fixes
  return first && fixes.every(Boolean) ? [{ ...first, edits: fixes.flatMap((fix) => fix?.edits ?? []) }] : []
}

/** In `item.clusterName or item.name`, the second is only a fallback for a field that is there. */
function isFallback(source: Source, subject: Subject, node: Node): boolean {
  const parent = source.parentOf(node)
  if (parent?.type !== 'LogicalExpression' || parent.operator !== 'or') return false
  return (
    source.flow.fieldsOf(parent).some((field) => !homeOf(subject, field)) ||
    isFallback(source, subject, parent)
  )
}

function isMeant(source: Source, subject: Subject, field: InputField, home: Home, node: Node): boolean {
  const key = field.steps.at(-1)
  // A helper may be given other tables too, where the key is right.
  if (source.flow.fieldsOf(node).some((each) => each.steps.at(-1) === key && !homeOf(subject, each)))
    return true
  if (isFallback(source, subject, node)) return true
  if (field.writes.size > 0) {
    const isScratch = field.input !== 'desired' || !operations[source.operation].changesObject
    return isScratch || source.assignedTo(node)?.type === 'NilLiteral'
  }
  // A script that tries both places allows for either layout.
  const other = source.flow.inputs[field.input].at(home.steps)
  return !home.isFixed && field.uses.has('guarded') && other !== field.parent && !!other?.uses.has('read')
}

function* misplaced(source: Source, subject: Subject, parent: InputField): Generator<Violation> {
  for (const field of parent.children.values()) {
    const home = homeOf(subject, field)
    if (!home) yield* misplaced(source, subject, field)
    const isWrite = field.writes.size > 0
    const node = home && source.spellingOf(field, isWrite)
    if (!home || !node || isMeant(source, subject, field, home, node)) continue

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
      choices: movedEverywhere(source, field, home),
    }
  }
}

/** ReviseReplica must write the count where GetReplicas reads it. */
function* countElsewhere(source: Source, subject: Subject): Generator<Violation> {
  const read = subject.sources.InterpretReplica?.flow.counts ?? []
  const written = source.flow.counts
  const isSame = (a: InputField, b: InputField): boolean => a.steps.join() === b.steps.join()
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

export const wrongLevel: Lint = {
  id: 'wrong-level',
  title: 'Field is at another level',
  lesson: 'A read at the wrong level is always nil, and a write there is ignored.',
  outranks: ['near-name'],
  *find(source, subject) {
    if (source.operation === 'ReviseReplica') yield* countElsewhere(source, subject)
    const { desired, observed, status } = source.flow.inputs
    for (const root of [desired, observed, status]) yield* misplaced(source, subject, root)
  },
}
