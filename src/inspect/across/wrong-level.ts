import type { Node } from 'luaparse'
import { statusItemType, structOf } from '../../karmada/go-types/types.ts'
import { operations } from '../../karmada/operations.ts'
import { isObject } from '../../kube/json.ts'
import type { Fix } from '../../text/diagnostic.ts'
import type { Check, Sighting } from '../check.ts'
import { EACH, formatSteps, type Steps } from '../flow/shape.ts'
import type { Field } from '../flow/values.ts'
import type { Kind } from '../generate/kind.ts'
import type { Slot } from '../generate/slot.ts'
import { causeOf } from '../probing/culprit.ts'
import { capitalized, renameKey, replace } from '../source/edits.ts'
import { isAccess, keyOf } from '../source/nodes.ts'
import type { Source } from '../source/source.ts'

/** References and embedded objects have these too, so the object's own say nothing about where they belong. */
const UBIQUITOUS = ['apiVersion', 'kind', 'name', 'namespace', 'metadata']

const has = (goType: string | undefined, key: string): boolean =>
  !!structOf(goType ?? '')?.names.includes(key)

/** The place directly above or below that has the key, by the samples or by Kubernetes' own layout. */
function homeInObject(slot: Slot): Steps | undefined {
  const { parent, key } = slot
  if (!parent || slot.seen.length > 0) return undefined
  const isFixed = !slot.exists
  // A field that Kubernetes has here is merely unset, and one whose parent no sample has is merely unseen.
  if (!isFixed && (parent.goType !== undefined || parent.seen.length === 0)) return undefined
  const isHome = (holder: Slot): boolean =>
    holder.child(key).seen.length > 0 || (isFixed && has(holder.goType, key))

  const siblings = new Set([
    ...parent.seen.filter(isObject).flatMap(Object.keys),
    ...(structOf(parent.goType ?? '')?.names ?? []),
  ])
  if (!parent.parent) siblings.add('metadata')
  const below = [...siblings]
    .map((name) => parent.child(name))
    .find((sibling) => isHome(sibling) && (isFixed || sibling.key !== 'template'))
  if (below) return [...below.steps, key]
  // As in a volume's `secret.name`, which is `secret.secretName`.
  const longer = structOf(parent.goType ?? '')?.names.find((name) => name.endsWith(capitalized(key)))
  if (longer) return [...parent.steps, longer]
  const above = parent.steps.at(-1) === EACH ? undefined : parent.parent
  const isRootKey =
    above?.steps.length === 0 && isFixed && ['spec', 'status', 'kind', 'apiVersion'].includes(key)
  if (above && (isRootKey || (isHome(above) && (isFixed || !UBIQUITOUS.includes(key)))))
    return [...above.steps, key]
  return parent.goType === 'ObjectMeta' && key.includes('/')
    ? [...parent.steps, 'annotations', key]
    : undefined
}

function homeInItem(kind: Kind, { steps }: Field): Steps | undefined {
  const [, first, second] = steps
  if (steps.length === 2) return first && !has(statusItemType, first) ? [EACH, 'status', first] : undefined
  if (first !== 'status' || !second) return undefined
  const inStatus = steps.slice(2)
  const origin = kind.originOf(inStatus)
  const isNamed = kind.namedAt([]).includes(second)
  const isUnseen = !isNamed && (!origin || kind.root.at(origin).seen.length === 0)
  if (steps.length === 3 && second !== 'status' && has(statusItemType, second)) {
    const isSure = !origin || second === 'clusterName' || kind.root.child('status').seen.length > 0
    return isUnseen && isSure && kind.root.at(['status', second]).schema === undefined
      ? [EACH, second]
      : undefined
  }
  const home =
    origin?.join() === ['status', ...inStatus].join() && !kind.schema && homeInObject(kind.root.at(origin))
  return home && home[0] === 'status' ? [EACH, ...home] : undefined
}

function homeOf(kind: Kind, field: Field): Steps | undefined {
  if (field.steps.at(-1) === EACH) return undefined
  if (field.input === 'status') return homeInItem(kind, field)
  return kind.schema ? undefined : homeInObject(kind.root.at(field.steps))
}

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

function* misplaced(source: Source, kind: Kind, parent: Field): Generator<Sighting> {
  for (const field of parent.children.values()) {
    const home = homeOf(kind, field)
    if (!home) {
      yield* misplaced(source, kind, field)
      continue
    }
    const isScratch =
      field.writes.size > 0 && (field.input !== 'desired' || !operations[source.operation].changesObject)
    const isWrite = field.writes.size > 0
    // A script that reads both places allows for either layout.
    const other = source.flow.inputs[field.input].at(home)
    const isFallback =
      !isWrite &&
      field.uses.has('guarded') &&
      other?.uses.has('read') &&
      kind.slotOf(field.input, field.steps)?.exists
    const node = source.spellingOf(field, isWrite)
    const isShared =
      node &&
      source.flow
        .fieldsOf(node)
        .some((each) => each.steps.at(-1) === field.steps.at(-1) && !homeOf(kind, each))
    if (
      isScratch ||
      isFallback ||
      isShared ||
      !node ||
      (isWrite &&
        field.stored.length === 0 &&
        field.reads.size === 0 &&
        source.assignedTo(node)?.type === 'NilLiteral')
    )
      continue
    const name = (steps: Steps): string =>
      field.input === 'status' ? `item.${formatSteps(steps.slice(1))}` : formatSteps(steps)
    yield {
      range: source.rangeFor(node),
      message: `\`${name(field.steps)}\` ${isWrite ? 'is written where nothing reads it' : 'is always nil'}, because the field is at \`${name(home)}\`.`,
      cause: isAccess(node) ? causeOf(source, node) : undefined,
      fix: () => {
        const fixes = [...field.reads, ...field.writes].map((each) => moved(source, each, field, home))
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
