// Finds work that cannot reach a result, and a result that rests on work that is never done. Either is what is left
// when a line was forgotten or a test was turned round, and the script then answers wrongly without an error.
//
//   for _, item in ipairs(items) do ready = ready + item.status.ready end
//   return obj   -- `ready` is never stored

import { isComparison } from '../../lua/compile/conditions.ts'
import type { Expression, Identifier, Node } from '../../lua/syntax/nodes.ts'
import type { Variable } from '../../lua/syntax/scopes.ts'
import { argumentsOf, isCall, isLoop } from '../../lua/syntax/tree.ts'
import type { Lint, Violation } from '../rule.ts'
import { contains, isAccess, keyOf, literalOf, startOf } from '../source/nodes.ts'
import type { Source } from '../source/source.ts'
import { writesIn } from '../source/writes.ts'
import { flippedTests, isSame } from './flipped-tests.ts'
import { libraryFunctionOf } from './library-calls.ts'

export const idleCode: Lint = {
  id: 'idle-code',
  title: 'Code has no effect',
  lesson: 'A line is probably missing, or a test is the wrong way round.',
  // A misspelt name leaves the right one unused.
  echoes: ['undefined-name'],
  *find(source) {
    yield* flippedTests(source)
    for (const variable of source.scopes.variables) {
      const { declaration, kind } = variable
      if (!declaration || kind !== 'local') continue
      const message =
        neverUsed(source, variable) ?? neverFilled(source, variable) ?? neverCounted(source, variable)
      if (message) yield { range: source.rangeFor(declaration), message: `\`${variable.name}\` ${message}.` }
    }
    yield* emptyBodies(source)
    yield* selfComparisons(source)
  },
}

const LOOKS_ONLY = ['ipairs', 'pairs', 'next', 'table.concat', 'table.sort', 'table.getn', 'unpack']

const startOfVariable = (source: Source, { declaration }: Variable): Expression | undefined =>
  declaration && source.assignedTo(declaration)

const isOwnTable = (source: Source, variable: Variable): boolean =>
  startOfVariable(source, variable)?.type === 'TableConstructorExpression' &&
  !variable.references.some(({ write }) => write)

/** Whether a statement does nothing but change a variable, or the table that only it holds. */
function onlyChanges(source: Source, statement: Node, variable: Variable): boolean {
  const isIt = (node: Node | undefined): boolean =>
    node?.type === 'Identifier' && source.scopes.variableOf(node) === variable
  if (statement.type === 'IfStatement')
    return statement.clauses.every(
      ({ body }) => body.length > 0 && body.every((each) => onlyChanges(source, each, variable)),
    )
  if (statement.type === 'AssignmentStatement')
    return statement.variables.every(
      (target) => isIt(target) || (isAccess(target) && isIt(target.base) && isOwnTable(source, variable)),
    )
  if (statement.type !== 'CallStatement' || !isOwnTable(source, variable)) return false
  const { expression } = statement
  return libraryFunctionOf(source, expression) === 'table.insert' && isIt(argumentsOf(expression)[0])
}

function neverUsed(source: Source, variable: Variable): string | undefined {
  const { references, declaredBy } = variable
  const start = startOfVariable(source, variable)
  const isBuilt = start?.type === 'TableConstructorExpression' && start.fields.length > 0
  if (references.length === 0 && isBuilt && source.functionOf(declaredBy))
    return 'is built, but never stored or returned'
  const isIdle = references.every(
    ({ node, write }) => write || onlyChanges(source, source.statementOf(node), variable),
  )
  // A variable that only takes the place of one of several results is never given a value alone.
  const isComputed = references.some(({ node }) => onlyChanges(source, source.statementOf(node), variable))
  return isIdle && isComputed ? 'is computed, but never stored, returned or tested' : undefined
}

/** Whether a use puts the variable's value into a table or a result. */
function isKept(source: Source, use: Node): boolean {
  const parent = source.parentOf(use)
  if (parent?.type === 'AssignmentStatement')
    return isAccess(parent.variables[parent.init.indexOf(use as Expression)])
  return parent?.type === 'ReturnStatement' || parent?.type === 'TableKeyString'
}

const loopsBetween = (source: Source, { declaredBy }: Variable, use: Node): Node[] =>
  source.nodes.filter(
    (node) =>
      isLoop(node) &&
      startOf(declaredBy) < startOf(node) &&
      startOf(node) < startOf(use) &&
      source.functionOf(node) === source.functionOf(declaredBy),
  )

const isMeasured = (node: Node | undefined): boolean =>
  node?.type === 'UnaryExpression' && node.operator === '#'

function neverFilled(source: Source, variable: Variable): string | undefined {
  const start = startOfVariable(source, variable)
  if (start?.type !== 'TableConstructorExpression' || start.fields.length > 0) return undefined
  const isLookedAt = (use: Identifier): boolean => {
    const parent = source.parentOf(use)
    if (isAccess(parent)) return parent.base === use && !source.isTarget(parent)
    return (
      isMeasured(parent) ||
      (!!parent && isCall(parent) && LOOKS_ONLY.includes(libraryFunctionOf(source, parent) ?? ''))
    )
  }
  const uses = variable.references.map(({ node }) => node)
  const [looks, rest] = [uses.filter(isLookedAt), uses.filter((use) => !isLookedAt(use))]
  // Once it is stored, it can be filled under another name, so only a loop that came before tells.
  const isKeptEmpty = (use: Identifier): boolean =>
    isKept(source, use) && (looks.length > 0 || loopsBetween(source, variable, use).length > 0)
  return uses.length > 0 && rest.every(isKeptEmpty)
    ? 'is always empty, since nothing is ever put in it'
    : undefined
}

function neverCounted(source: Source, variable: Variable): string | undefined {
  const start = startOfVariable(source, variable)
  const [writes, reads] = [true, false].map((write) =>
    variable.references.filter((use) => use.write === write).map(({ node }) => node),
  ) as [Identifier[], Identifier[]]
  const isTally = (use: Node): boolean => {
    const parent = source.parentOf(use)
    return (
      parent?.type === 'BinaryExpression' &&
      parent.operator === '==' &&
      [parent.left, parent.right].some(isMeasured)
    )
  }
  const afterLoop = reads.filter((use) =>
    loopsBetween(source, variable, use).some((loop) => !contains(loop, use)),
  )
  if (writes.length === 0) {
    const isBlank = literalOf(start) === 0 || literalOf(start) === '' || start?.type === 'BooleanLiteral'
    const isUsed = afterLoop.some(
      (use) => isKept(source, use) || isTally(use) || start?.type === 'BooleanLiteral',
    )
    return start && isBlank && isUsed && afterLoop.length === reads.length
      ? `is still \`${source.textOf(start)}\` after the loop, since nothing ever changes it`
      : undefined
  }
  const isIndex = (use: Node): boolean => {
    const parent = source.parentOf(use)
    return parent?.type === 'IndexExpression' && parent.index === use && source.isTarget(parent)
  }
  const isOnlySet = writes.every(
    (write) =>
      source.assignedTo(write)?.type === 'NumericLiteral' &&
      loopsBetween(source, variable, write).some((loop) => contains(loop, write)),
  )
  return typeof literalOf(start) === 'number' &&
    isOnlySet &&
    reads.some((use) => isTally(use) || isIndex(use))
    ? 'is used as a count, but the loop only ever sets it to a fixed number'
    : undefined
}

function* emptyBodies(source: Source): Generator<Violation> {
  for (const node of [...source.all('ForGenericStatement'), ...source.all('ForNumericStatement')]) {
    if (node.body.length === 0)
      yield { range: source.rangeFor(node), message: 'This loop has an empty body.' }
  }
  for (const node of source.all('IfStatement')) {
    // An earlier branch may be empty so as to keep a case from the later ones.
    const last = node.clauses.at(-1)
    if (last && last.type !== 'ElseClause' && last.body.length === 0)
      yield { range: source.rangeFor(last), message: 'Nothing is done when this holds.' }
  }
}

function* selfComparisons(source: Source): Generator<Violation> {
  const written = new Set(writesIn(source).map(({ node }) => keyOf(node)))
  for (const node of source.all('BinaryExpression').filter(isComparison)) {
    const [left, right] = [source.definitionOf(node.left), source.definitionOf(node.right)]
    // Two copies of a field may differ if it is changed between them, or the variable that leads to it is.
    const isSteady = isAccess(left) && !written.has(keyOf(left)) && source.flow.fieldsOf(left).length === 1
    if (isSteady && left !== right && isSame(source, left, right))
      yield { range: source.rangeFor(node), message: `Both sides of this are \`${source.textOf(left)}\`.` }
  }
}
