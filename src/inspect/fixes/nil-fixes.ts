import type { Operation } from '../../karmada/operations.ts'
import type { Expression, Node, ReturnStatement } from '../../lua/syntax/nodes.ts'
import { argumentsOf, isCall } from '../../lua/syntax/tree.ts'
import type { Fix } from '../../text/diagnostic.ts'
import {
  capitalized,
  ifThen,
  insertBefore,
  prepend,
  replace,
  replaceWhole,
  unusedName,
  withDefault,
} from '../source/edits.ts'
import { type Access, calleeOf, contains, isAccess, keyOf, startOf } from '../source/nodes.ts'
import { comesFrom } from '../source/origins.ts'
import type { Source } from '../source/source.ts'
import type { Suspect } from './culprit.ts'

const EMPTY = { table: '{}', number: '0', string: '""' }

/** What an operation returns when it has nothing to say. */
export const NOTHING: Partial<Record<Operation, string>> = {
  InterpretHealth: 'false',
  InterpretStatus: '{}',
  InterpretDependency: '{}',
  InterpretComponent: '{}',
}

/** An early return, as late as it can stand, so that the answers which are given before it stay. */
function* earlyReturns(
  source: Source,
  nodes: Node[],
  title: string,
  condition: string,
  value: string,
): Generator<Fix> {
  const lines = ifThen(source, condition, `return ${value}`)
  const statements = source.entry?.body ?? []
  const inEntry = nodes.filter((node) => source.functionOf(node) === source.entry)
  const outermost = statements.filter((statement) => nodes.some((node) => contains(statement, node)))
  // The use may be in a helper, which any statement may call.
  const places = [
    ...outermost.slice(0, 1),
    ...inEntry.slice(0, 1).map((node) => source.statementOf(node)),
    ...statements,
  ]
  for (const place of [...new Set(places)].slice(0, 3))
    yield { title, edits: [insertBefore(source, place, lines)] }
}

const statusMentions = (source: Source): Node[] => {
  const status = source.flow.inputs.observed.children.get('status')
  return status ? source.mentionsOf(status) : []
}

/** Ways to make a health script answer false for an object whose controller has not reported. */
export function* unhealthyWithoutStatus(source: Source, uses = statusMentions(source)): Generator<Fix> {
  const status = `${source.parameterName(0)}.status`
  const title = 'Answer false while there is no status'
  const late = [...earlyReturns(source, uses, title, `${status} == nil`, 'false')]
  yield* late.slice(0, 2)
  // In `idle or status.ready`, only the second half may be guarded.
  for (const use of uses.slice(0, 1)) {
    const operand = [use, ...source.ancestorsOf(use)].findLast((node) => {
      const parent = source.parentOf(node)
      return parent?.type === 'LogicalExpression' && parent.operator === 'or' && parent.right === node
    })
    if (!operand || source.functionOf(use) !== source.entry) continue
    const text = source.textOf(operand)
    const isLoose = operand.type === 'LogicalExpression' && operand.operator === 'or'
    yield {
      title,
      edits: [replaceWhole(source, operand, `(${status} ~= nil and ${isLoose ? `(${text})` : text})`)],
    }
  }
  yield* late.slice(2)
}

export function unhealthyWhileEmpty(source: Source): Iterable<Fix> {
  const status = `${source.parameterName(0)}.status`
  const condition = `${status} == nil or next(${status}) == nil`
  return earlyReturns(
    source,
    statusMentions(source),
    'Answer false while the status is empty',
    condition,
    'false',
  )
}

/** Ways to cope with a nil, best first. */
export function* nilFixes(source: Source, suspect: Suspect): Generator<Fix> {
  const { node } = suspect
  const [object, items] = [source.parameterName(0), source.parameterName(1)]
  if (source.operation === 'InterpretHealth' && comesFrom(source, node, 'observed', ['status']))
    yield* unhealthyWithoutStatus(source, [source.definitionOf(node), node])
  if (source.flow.fieldsOf(node).some(({ input, steps }) => input === 'status' && steps.length === 1)) {
    const condition = `${items} == nil or #${items} == 0`
    yield* earlyReturns(source, [node], 'Return early when there are no items', condition, `${object}`)
  }
  yield* defaultFixes(source, suspect)
}

/** Ways to put an empty value in the place of a nil. */
export function* defaultFixes(source: Source, { node, wanted }: Suspect): Generator<Fix> {
  const definition = source.definitionOf(node)
  // Kubernetes' own workloads default to one replica.
  const isReplicas = source.flow.fieldsOf(node).some(({ steps }) => steps.join('.') === 'spec.replicas')
  const fallback = isReplicas ? '1' : wanted && EMPTY[wanted]
  if (!fallback) return
  const text = source.textOf(definition)
  const title = `Use ${fallback} when ${text} is nil`
  const assignDefault = [`${text} = ${text} or ${fallback}`]

  if (definition.type === 'Identifier') {
    const variable = source.scopes.variableOf(definition)
    if (variable?.kind === 'parameter' && variable.references.length > 1) {
      yield {
        title,
        edits: [prepend(source, source.functionOf(variable.declaration ?? node), assignDefault)],
      }
    }
  } else if (isAccess(definition) && isWrittenInto(source, node)) {
    // A default that is not stored would swallow what is written into it.
    yield {
      title: `Create ${text} when it is nil`,
      edits: [insertBefore(source, source.statementOf(definition), assignDefault)],
    }
    return
  } else if (definition !== node && !isTestedForNil(source, node)) {
    yield { title, edits: [withDefault(source, definition, fallback)] }
  } else if (isAccess(node)) {
    yield* hoisted(source, node, fallback, title)
  }
  yield { title, edits: [withDefault(source, node, fallback)] }
}

/** The node itself and, for a name, its other uses. */
const occurrences = (source: Source, node: Expression): Node[] =>
  node.type === 'Identifier' ? source.usesOf(node).map((use) => use.node) : sameText(source, node)

const sameText = (source: Source, node: Node): Access[] =>
  source.nodes.filter(isAccess).filter((other) => source.textOf(other) === source.textOf(node))

const isWrittenInto = (source: Source, node: Expression): boolean =>
  occurrences(source, node).some((use) => {
    const parent = source.parentOf(use)
    if (parent && isCall(parent)) return calleeOf(parent) === 'insert' && argumentsOf(parent)[0] === use
    return isAccess(parent) && parent.base === use && source.isTarget(parent)
  })

const isTestedForNil = (source: Source, node: Expression): boolean =>
  occurrences(source, node).some((use) => {
    const parent = source.parentOf(use)
    if (parent?.type === 'BinaryExpression')
      return parent.left.type === 'NilLiteral' || parent.right.type === 'NilLiteral'
    if (parent?.type === 'UnaryExpression') return parent.operator === 'not'
    return (
      parent?.type === 'LogicalExpression' || parent?.type === 'IfClause' || parent?.type === 'ElseifClause'
    )
  })

/** A table that is indexed several times gets one local. */
function* hoisted(source: Source, node: Access, fallback: string, title: string): Generator<Fix> {
  const key = keyOf(node)
  const statement = source.statementOf(node)
  const block = source.parentOf(statement) ?? source.chunk
  const uses = sameText(source, node).filter(
    (use) => contains(block, use) && startOf(use) >= startOf(statement),
  )
  if (uses.length < 2 || node.type !== 'MemberExpression' || isTestedForNil(source, node)) return
  const name = unusedName(source, `${key}`, `reported${capitalized(`${key}`)}`)
  const declaration = insertBefore(source, statement, [
    `local ${name} = ${source.textOf(node)} or ${fallback}`,
  ])
  yield { title, edits: [declaration, ...uses.map((use) => replace(use, name))] }
}

/** Ways to mend a returned value that is nil, or a list with a hole. */
export function* returnFixes(source: Source, exit: ReturnStatement | undefined): Generator<Fix> {
  const [value] = exit?.arguments ?? []
  const fallback = source.operation === 'InterpretReplica' ? '1' : NOTHING[source.operation]
  if (value && fallback) {
    const title = `Return ${fallback} in place of nil`
    const definition = source.definitionOf(value)
    if (value.type === 'NilLiteral') yield { title, edits: [replace(value, fallback)] }
    else if (definition.type !== 'TableConstructorExpression') {
      yield {
        title,
        edits: [withDefault(source, isTestedForNil(source, value) ? value : definition, fallback)],
      }
    }
  }
  for (const assignment of source.all('AssignmentStatement')) {
    const {
      variables: [target, ...others],
      init: [entry],
    } = assignment
    if (
      target?.type !== 'IndexExpression' ||
      target.index.type !== 'Identifier' ||
      !entry ||
      others.length > 0
    )
      continue
    if (source.scopes.variableOf(target.index)?.kind !== 'loop') continue
    const append = `table.insert(${source.textOf(target.base)}, ${source.textOf(entry)})`
    yield { title: 'Append with table.insert, which leaves no holes', edits: [replace(assignment, append)] }
  }
}
