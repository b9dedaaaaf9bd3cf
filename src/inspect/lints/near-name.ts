// Finds a field that no sample, CRD or other script has, a letter or two from one that they do have. Lua gives nil
// for any key that is absent, and stores under any key at all, so a misspelt field raises no error.
//
//   status.readyReplcas = ready
import { distance } from 'fastest-levenshtein'
import {
  componentsType,
  dependenciesType,
  requirementsType,
  statusItemType,
  structOf,
} from '../../karmada/go-types/types.ts'
import { isObject, type Json } from '../../kube/json.ts'
import type { Expression, Node } from '../../lua/syntax/nodes.ts'
import { groupBy, oncePer } from '../../text/collections.ts'
import { causeOf } from '../fixes/culprit.ts'
import type { Lint, Subject } from '../rule.ts'
import { renameKey } from '../source/edits.ts'
import { isAccess, keyNodeOf, keyOf, literalOf } from '../source/nodes.ts'
import type { Source } from '../source/source.ts'
import { guessing } from './offers.ts'

/** Shorter words are too often a letter apart. */
const MIN_LENGTH = 4
const MIN_LENGTH_FOR_TWO_EDITS = 12
/** Each is compared with every known name. */
const MAX_SUSPECTS = 200

export const nearName: Lint = {
  id: 'near-name',
  title: 'Field may be misspelt',
  lesson: 'A misspelt field reads as nil, and what is written there is lost.',
  *find(source, subject) {
    const others = Object.values(subject.sources).filter((each) => each && each !== source)
    const shown = new Set([
      ...namesOfKind(subject),
      ...others.flatMap(keyedNodes).map((node) => String(keyOf(node))),
    ])
    const known = new Set([
      ...shown,
      ...namesOfTypes(),
      ...Object.values(subject.sources).flatMap((each) => (each ? textsIn(each) : [])),
    ])
    const spellings = groupBy(keyedNodes(source), keyOf)
    const counts = new Map(spellings.map((nodes) => [String(keyOf(nodes[0])), nodes.length]))
    const suspects = spellings.filter(([node]) => !known.has(String(keyOf(node))))
    for (const nodes of suspects.slice(0, MAX_SUSPECTS)) {
      const [node] = nodes
      const name = String(keyOf(node))
      // Of two spellings that only this script has, the rarer is taken for the slip, or else the shorter.
      const isLikelier = (other: string): boolean =>
        known.has(other) || ((counts.get(other) ?? 0) - nodes.length || other.length - name.length) > 0
      const beside = namesBeside(source, subject, node)
      const meant = [...beside, ...counts.keys(), ...shown].find(
        (other) => isSlipFor(name, other, beside.includes(other)) && isLikelier(other),
      )
      if (!meant) continue
      yield {
        range: source.rangeFor(keyNodeOf(node)),
        cause: isAccess(node) ? causeOf(source, node) : undefined,
        message: `No sample, CRD or other script has a field \`${name}\`; did you mean \`${meant}\`?`,
        ...guessing({
          title: `Change to ${meant}`,
          edits: nodes.flatMap((each) => renameKey(each, meant).edits),
        }),
      }
    }
  },
}

/** Names that differ in their ending, or in two letters, are often both right, unless they are of one table. */
function isSlipFor(name: string, other: string, isBeside: boolean): boolean {
  if (name === other || other.length < MIN_LENGTH || Math.abs(name.length - other.length) > 2) return false
  // Keys that begin with a capital are mostly values, such as phases or kinds, and no fields.
  if (!isBeside && /^[A-Z]/.test(name)) return false
  const [ours, theirs] = [name.toLowerCase(), other.toLowerCase()]
  if (ours.replace(/\d/g, '') === theirs.replace(/\d/g, '') && ours !== theirs) return false
  const edits = distance(ours, theirs)
  const isTransposed = edits === 2 && `${[...ours].sort()}` === `${[...theirs].sort()}`
  if (isBeside)
    return (
      edits <= 1 ||
      isTransposed ||
      (edits === 2 && other.length >= MIN_LENGTH_FOR_TWO_EDITS && !isOpposite(ours, theirs))
    )
  const isPlural = [`${ours}s`, ours.slice(0, -1)].includes(theirs)
  return other.length > MIN_LENGTH + 1 && !isPlural && (edits <= 1 || isTransposed)
}

/** `minReplicas` and `maxReplicas`, or `available` and `unavailable`. */
const isOpposite = (a: string, b: string): boolean =>
  a.replace(/min|max|un/g, '') === b.replace(/min|max|un/g, '')

/** A field may also be named in a list of names. */
const textsIn = (source: Source): string[] =>
  source
    .all('StringLiteral')
    .filter((node) => keyNodeOf(source.parentOf(node) ?? source.chunk) !== node)
    .map((node) => String(literalOf(node)))

/** The accesses and table fields that spell out a key, apart from those of libraries. */
const keyedNodes = (source: Source): Node[] =>
  source.nodes.filter((node) => {
    if (typeof keyOf(node) !== 'string') return false
    if (!isAccess(node)) return true
    return !source.libraryOf(node.base) && !(node.type === 'MemberExpression' && node.indexer === ':')
  })

/** The other keys of the input's table that a node is a field of. */
function namesBeside(source: Source, subject: Subject, node: Node): string[] {
  if (node.type === 'TableKeyString') return namesReplaced(source, subject, source.parentOf(node))
  return source.flow.fieldsOf(node).flatMap(({ input, steps, parent }) => {
    const field = subject.fieldAt(input, steps.slice(0, -1))
    const reflected = input === 'status' && steps[1] === 'status' ? subject.namedAt(steps.slice(2, -1)) : []
    const own = [...(parent?.children.keys() ?? [])].map(String)
    return [...(field?.keys ?? []), ...(structOf(field?.goType ?? '')?.names ?? []), ...reflected, ...own]
  })
}

/** The keys of the input's table that a new table is written over. */
function namesReplaced(source: Source, subject: Subject, table: Node | undefined): string[] {
  const statement = table && source.parentOf(table)
  const target =
    statement?.type === 'AssignmentStatement' &&
    statement.variables[statement.init.indexOf(table as Expression)]
  return target
    ? source.flow.fieldsOf(target).flatMap(({ input, steps }) => subject.fieldAt(input, steps)?.keys ?? [])
    : []
}

const keysIn = (value: Json): string[] => {
  if (Array.isArray(value)) return value.flatMap(keysIn)
  return isObject(value) ? Object.entries(value).flatMap(([key, field]) => [key, ...keysIn(field)]) : []
}

/** The fields of a pod template and of Karmada's results, at any depth. */
function namesOfTypes(): string[] {
  const structs = new Set([
    'PodTemplateSpec',
    requirementsType,
    componentsType,
    dependenciesType,
    statusItemType,
  ])
  const names: string[] = []
  for (const type of structs) {
    for (const field of structOf(type.replace(/^.*[\]*]/, ''))?.fields.values() ?? []) {
      names.push(field.name)
      structs.add(field.type)
    }
  }
  return names
}

/** Every key that the samples or the CRD have, at any depth. */
const namesOfKind = oncePer(({ kind, context, schema }: Subject): string[] => [
  ...new Set([
    ...[...kind.samples, ...context.calls.flatMap(({ args }) => args.items ?? [])].flatMap((each) =>
      keysIn(each as Json),
    ),
    ...propertiesIn((schema ?? {}) as Json),
    ...['apiVersion', 'kind', 'metadata', 'spec', 'status'],
  ]),
])

function propertiesIn(schema: Json | undefined): string[] {
  if (!isObject(schema)) return []
  const properties = isObject(schema.properties) ? schema.properties : {}
  const inner = [...Object.values(properties), schema.items, schema.additionalProperties]
  return [...Object.keys(properties), ...inner.flatMap(propertiesIn)]
}
