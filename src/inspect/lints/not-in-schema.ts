// Finds a field that the script reads or writes and the CRD does not have. The API server prunes such a field, so
// a read is always nil and a write is lost, both without an error.
//
//   obj.spec.replica = count   -- the CRD has `replicas`
import { objectMetaShape } from '../../crd/object-meta.ts'
import { prunedAt } from '../../crd/prune.ts'
import { operations } from '../../karmada/operations.ts'
import { formatPath, type Path } from '../../kube/json.ts'
import { childOf, type Schema, schemaAt } from '../../kube/schema.ts'
import type { Expression, Node } from '../../lua/syntax/nodes.ts'
import { EACH, type Steps } from '../../resource/steps.ts'
import { groupBy } from '../../text/collections.ts'
import { nearest } from '../../text/nearest.ts'
import { causeOf } from '../fixes/culprit.ts'
import type { Lint, Violation } from '../rule.ts'
import { renameKey } from '../source/edits.ts'
import { isAccess, keyNodeOf, keyOf, withoutDefault } from '../source/nodes.ts'
import type { Source } from '../source/source.ts'
import { didYouMean } from '../wording.ts'
import { guessing } from './offers.ts'

/** A key that the script spells out, and the places in the object that it may stand for. */
interface Mention {
  node: Node
  places: Steps[]
  written: boolean
}

export const notInSchema: Lint = {
  id: 'not-in-schema',
  title: 'Field is not in the CRD',
  lesson: 'The API server prunes such a field: it reads as nil, and what is written there is lost.',
  find(source, { schema }) {
    if (!schema) return []
    const pruned = [...mentionsIn(source)].flatMap((mention) => {
      const paths = mention.places.map((steps) => resolve(schema, steps))
      const [path] = paths
      if (!path || !paths.every((each) => each && prunedAt(schema, each) === each.length - 1)) return []
      return { ...mention, path, field: formatPath(path).replace(/\[\d+\]/g, '[]') }
    })
    return groupBy(pruned, ({ field }) => field).map((same): Violation => {
      const [{ node, written, path, field }] = same
      const meant = nearest(String(path.at(-1)), keysAt(schema, path.slice(0, -1)))
      const edits = meant && same.flatMap((each) => renameKey(each.node, meant).edits)
      return {
        cause: isAccess(node) ? causeOf(source, node) : undefined,
        range: source.rangeFor(keyNodeOf(node)),
        message: `The script ${written ? 'writes' : 'reads'} \`${field}\`, which the CRD does not have${didYouMean(meant)}`,
        ...(edits && guessing({ title: `Change to ${meant}`, edits })),
      }
    })
  },
}

function* mentionsIn(source: Source): Generator<Mention> {
  for (const node of source.nodes.filter(isAccess)) {
    if (typeof keyOf(node) !== 'string' || (node.type === 'MemberExpression' && node.indexer === ':'))
      continue
    const origins = source.flow.fieldsOf(node)
    // A status item holds what InterpretStatus returned, which need not follow the schema.
    if (origins.some(({ input }) => input === 'status')) continue
    const places = origins.map(({ steps }) => steps)
    const value = source.isTarget(node) ? source.assignedTo(node) : undefined
    if (!value) yield { node, places, written: false }
    // Other operations use their object as scratch space at most, and clearing a field loses nothing.
    else if (operations[source.operation].changesObject && value.type !== 'NilLiteral') {
      yield { node, places, written: true }
      yield* contentsOf(source, value, places)
    }
  }
}

/** The keys inside a table that the script builds and then stores in the object. */
function* contentsOf(
  source: Source,
  value: Expression,
  places: Mention['places'],
  depth = 0,
): Generator<Mention> {
  const table = source.definitionOf(value)
  if (table.type !== 'TableConstructorExpression' || places.length === 0 || depth > 4) return
  const isLaterField = (node: Node | undefined): boolean =>
    isAccess(node) && source.isTarget(node) && source.definitionOf(withoutDefault(node.base)) === table
  const uses = value.type === 'Identifier' ? source.usesOf(value) : []
  for (const node of [
    ...table.fields,
    ...uses.flatMap((use) => source.parentOf(use.node) ?? []).filter(isLaterField),
  ]) {
    const key = keyOf(node)
    const inside = places.map((steps) => [...steps, typeof key === 'string' ? key : EACH] as const)
    if (typeof key === 'string') yield { node, places: inside, written: true }
    const content =
      node.type.startsWith('Table') && 'value' in node ? (node.value as Expression) : source.assignedTo(node)
    if (content) yield* contentsOf(source, content, inside, depth + 1)
  }
}

/** A computed key can be followed only into a list or a map. */
function resolve(root: Schema, steps: Steps): Path | undefined {
  const path: Path = []
  let schema: Schema | undefined = root
  for (const step of steps) {
    const known: string | number | undefined =
      step || (schema?.items ? 0 : schema?.additionalProperties ? '*' : undefined)
    if (known === undefined) return undefined
    path.push(known)
    schema = childOf(schema, known)
  }
  return path
}

function keysAt(root: Schema, path: Path): string[] {
  if (path.length === 1 && path[0] === 'metadata') return Object.keys(objectMetaShape.fields)
  return [...Object.keys(schemaAt(root, path)?.properties ?? {}), ...(path.length === 0 ? ['metadata'] : [])]
}
