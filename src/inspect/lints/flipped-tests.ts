// A nil test that is the wrong way round: the value is used just where the test has shown that there is none.
import type { Expression, Node } from '../../lua/syntax/nodes.ts'
import { isCall, offsetsOf, walk } from '../../lua/syntax/tree.ts'
import type { Violation } from '../rule.ts'
import { replace } from '../source/edits.ts'
import { reachesEnd } from '../source/flow.ts'
import { isAccess, keyOf, literalOf } from '../source/nodes.ts'
import type { Source } from '../source/source.ts'
import { libraryFunctionOf } from './library-calls.ts'
import { guessing } from './offers.ts'

interface NilTest {
  test: Extract<Expression, { type: 'BinaryExpression' }>
  value: Expression
}

/** The tests that show a value to be nil when a condition comes out as `outcome`. */
function nilWhen(node: Expression, outcome: boolean): NilTest[] {
  if (node.type === 'UnaryExpression' && node.operator === 'not') return nilWhen(node.argument, !outcome)
  if (node.type === 'LogicalExpression')
    return (node.operator === 'and') === outcome
      ? [node.left, node.right].flatMap((side) => nilWhen(side, outcome))
      : []
  const isTest = node.type === 'BinaryExpression' && node.operator === (outcome ? '==' : '~=')
  return isTest && node.right.type === 'NilLiteral' ? [{ test: node, value: node.left }] : []
}

/** Whether two expressions name the same variable or field. */
export function isSame(source: Source, a: Node, b: Node): boolean {
  if (a.type === 'Identifier' && b.type === 'Identifier')
    return source.usesOf(a) === source.usesOf(b) && a.name === b.name
  if (!isAccess(a) || !isAccess(b) || !isSame(source, a.base, b.base)) return false
  if (keyOf(a) !== undefined) return keyOf(a) === keyOf(b)
  return a.type === 'IndexExpression' && b.type === 'IndexExpression' && isSame(source, a.index, b.index)
}

const isPartOf = (source: Source, part: Node, whole: Node): boolean =>
  isSame(source, part, whole) || (isAccess(whole) && isPartOf(source, part, whole.base))

function needsValue(source: Source, use: Node): boolean {
  const parent = source.parentOf(use)
  if (!parent) return false
  if (isAccess(parent)) return parent.base === use
  if (parent.type === 'UnaryExpression') return parent.operator !== 'not'
  if (parent.type === 'BinaryExpression')
    return !['==', '~='].includes(parent.operator) || literalOf(parent.right) !== undefined
  return (
    isCall(parent) && ['ipairs', 'pairs', 'table.insert'].includes(libraryFunctionOf(source, parent) ?? '')
  )
}

const isCopied = (source: Source, use: Node): boolean =>
  ['AssignmentStatement', 'LocalStatement', 'TableKeyString'].includes(source.parentOf(use)?.type ?? '')

/** Whether the first thing that some code does with a value makes sense only if it is not nil. */
function isUsedFirst(source: Source, value: Expression, code: readonly Node[], mayCopy: boolean): boolean {
  let verdict: boolean | undefined
  for (const root of code) {
    walk(root, (node, parent) => {
      const isName = parent?.type === 'MemberExpression' && parent.identifier === node
      if (verdict !== undefined || isName || node.type === 'FunctionDeclaration') return false
      if (source.isTarget(node) && isPartOf(source, node, value)) verdict = false
      else if (isSame(source, node, value))
        verdict = needsValue(source, node) || (mayCopy && isCopied(source, node))
      // A helper may fill in what is missing.
      else if (node.type === 'CallStatement' && !libraryFunctionOf(source, node.expression)) verdict = false
      return true
    })
  }
  return verdict === true
}

function* flipped(source: Source): Generator<NilTest> {
  for (const { operator, left, right } of source.all('LogicalExpression'))
    yield* nilWhen(left, operator === 'and').filter(({ value }) => isUsedFirst(source, value, [right], false))
  for (const statement of source.all('IfStatement')) {
    const block = source.parentOf(statement)
    const rest = block && 'body' in block ? block.body.slice(block.body.indexOf(statement) + 1) : []
    for (const [index, clause] of statement.clauses.entries()) {
      if (clause.type === 'ElseClause') continue
      const { condition, body } = clause
      yield* nilWhen(condition, true).filter(({ value }) => isUsedFirst(source, value, body, true))
      const later = statement.clauses.slice(index + 1)
      const setsIt = (value: Expression): boolean =>
        body.some(
          (each) =>
            each.type === 'AssignmentStatement' &&
            each.variables.some((target) => isSame(source, target, value)),
        )
      const isAlone = statement.clauses.length === 1
      yield* nilWhen(condition, false).filter(({ value }) =>
        isUsedFirst(
          source,
          value,
          isAlone && (!reachesEnd(source, body) || setsIt(value)) ? rest : later,
          false,
        ),
      )
    }
  }
}

export function* flippedTests(source: Source): Generator<Violation> {
  for (const { test, value } of flipped(source)) {
    const turned = `${source.textOf(value)} ${test.operator === '==' ? '~=' : '=='} nil`
    yield {
      range: source.rangeFor(test),
      cause: `flipped ${offsetsOf(test)}`,
      message: `\`${source.textOf(value)}\` is used just where this test has shown it to be nil.`,
      ...guessing({ title: `Change to ${turned}`, edits: [replace(test, turned)] }),
    }
  }
}
