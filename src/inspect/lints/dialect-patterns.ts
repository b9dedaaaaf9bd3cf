import type { Call, Expression, Node } from '../../lua/syntax/nodes.ts'
import { argumentsOf, childrenOf, isCall, isParenthesized, offsetsOf } from '../../lua/syntax/tree.ts'
import { itemsOfPattern } from '../../resource/pattern-examples.ts'
import { failingCause } from '../evidence/failures.ts'
import type { Violation } from '../rule.ts'
import { replace } from '../source/edits.ts'
import { reachesEnd } from '../source/flow.ts'
import { isAccess, keyOf, literalOf, startOf } from '../source/nodes.ts'
import type { Source } from '../source/source.ts'
import { libraryFunctionOf } from './library-calls.ts'
import { restoring } from './offers.ts'

/** The functions that raise when an argument is no value at all, and take nil. */
const NEED_A_VALUE = ['tonumber', 'tostring', 'type', 'table.insert']

/** The subject, the pattern and the rest of a call of a string function, as a method, by name or through a local. */
function stringCall(source: Source, node: Node | undefined, ...names: string[]): Expression[] | undefined {
  if (!node || !isCall(node)) return undefined
  const callee = source.definitionOf(node.base)
  if (!isAccess(callee) || !names.includes(String(keyOf(callee)))) return undefined
  if (callee.type === 'MemberExpression' && callee.indexer === ':') return [callee.base, ...argumentsOf(node)]
  return source.libraryOf(callee.base) === 'string' ? argumentsOf(node) : undefined
}

function patternLiterals(source: Source): Expression[] {
  return source.nodes.flatMap((node) => {
    const [, pattern, , isPlain] = stringCall(source, node, 'find', 'match', 'gmatch', 'gfind') ?? []
    return pattern && !isPlain ? source.literalsBehind(pattern) : []
  })
}

/** The set with each hyphen escaped that joins a class or a range to another item. */
function escapedSet(set: string): string {
  const [, open = '', inside = ''] = /^(\[\^?)(.*)\]$/s.exec(set) ?? []
  const items = inside.match(/%.|[^%-]-[^%]|./gs) ?? []
  const isGroup = (item = ''): boolean => /^%[a-z]$/i.test(item) || item.length === 3
  const isTrap = (index: number): boolean =>
    items[index] === '-' &&
    index > 0 &&
    index < items.length - 1 &&
    (isGroup(items[index - 1]) || isGroup(items[index + 1]))
  return `${open}${items.map((item, index) => (isTrap(index) ? '%-' : item)).join('')}]`
}

export function* patternTraps(source: Source): Generator<Violation> {
  for (const node of patternLiterals(source)) {
    const items = itemsOfPattern(String(literalOf(node))).map(({ item }) => item)
    const range = source.rangeFor(node)
    const letter = items.find((item) => item === '%f' || item === '%g')
    const set = items.find((item) => item.length > 2 && item.startsWith('[') && escapedSet(item) !== item)
    if (letter)
      yield {
        range,
        message: `Karmada's Lua reads \`${letter}\` as the letter ${letter[1]}, so this pattern does not match what it should.`,
      }
    else if (set) {
      const text = source.textOf(node)
      yield {
        range,
        message: `In \`${set}\`, Karmada's Lua takes the hyphen for a range that matches nothing and swallows both its neighbours.`,
        ...restoring({
          title: 'Escape the hyphen',
          edits: [
            replace(
              node,
              text.replaceAll(set, () => escapedSet(set)),
            ),
          ],
        }),
      }
    }
  }
}

function mayFail(source: Source, call: Node, [subject, pattern]: Expression[]): boolean {
  const text = literalOf(pattern && source.definitionOf(pattern))
  const items = itemsOfPattern(String(text)).filter(({ item }) => item !== '(' && item !== ')')
  const isOptional = items.every(({ repetition }) => repetition !== '' && repetition !== '+')
  if (
    text !== undefined &&
    isOptional &&
    (!/^\^.*\$$/s.test(String(text)) || items.some(({ item }) => item === '.'))
  )
    return false
  // Code that is reached only after a match on the same text has it in hand.
  const isTest = (node: Node): boolean => {
    const [tested] = stringCall(source, node, 'match', 'find') ?? []
    return !!tested && !!subject && node !== call && source.textOf(tested) === source.textOf(subject)
  }
  const holdsTest = (node: Node): boolean => isTest(node) || childrenOf(node).some(holdsTest)
  const isUnderTest = source.ancestorsOf(call).some((node) => {
    if (node.type === 'LogicalExpression') return node.operator === 'and' && holdsTest(node.left)
    return (node.type === 'IfClause' || node.type === 'ElseifClause') && holdsTest(node.condition)
  })
  const leavesOnMiss = source.all('IfClause').some(({ condition, body }) => {
    if (
      startOf(condition) > startOf(call) ||
      source.functionOf(condition) !== source.functionOf(call) ||
      reachesEnd(source, body)
    )
      return false
    if (condition.type === 'UnaryExpression') return isTest(condition.argument)
    return condition.type === 'BinaryExpression' && condition.operator === '==' && isTest(condition.left)
  })
  return !isUnderTest && !leavesOnMiss
}

/** Whether an expression is a match that may fail, or calls a helper that returns one. */
function mayGiveNothing(source: Source, node: Expression | undefined, isHelper = false): boolean {
  if (!node || !isCall(node) || isParenthesized(node)) return false
  const match = stringCall(source, node, 'match')
  if (match) return mayFail(source, node, match)
  const callee = source.definitionOf(node.base)
  if (isHelper || callee.type !== 'FunctionDeclaration') return false
  return source
    .all('ReturnStatement')
    .some(
      (exit) =>
        exit.arguments.length === 1 &&
        source.functionOf(exit) === callee &&
        mayGiveNothing(source, exit.arguments[0], true),
    )
}

export function* matchTraps(source: Source): Generator<Violation> {
  for (const call of source.nodes.filter(isCall)) {
    const name = String(libraryFunctionOf(source, call))
    const last = argumentsOf(call).at(-1)
    if (last && NEED_A_VALUE.includes(name) && mayGiveNothing(source, last)) {
      yield {
        range: source.rangeFor(last),
        message: `When this does not match, Karmada's Lua gives no value at all, so \`${source.textOf(call.base)}\` raises an error.`,
        cause: failingCause(offsetsOf(call)),
        fails: true,
        ...restoring({
          title: 'Put it in parentheses, which give nil',
          edits: [replace(last, `(${source.textOf(last)})`)],
        }),
      }
    }
    if (stringCall(source, call, 'gmatch', 'gfind') && losesState(source, call)) {
      yield {
        range: source.rangeFor(call),
        message:
          "In Karmada's Lua this iterator needs the second value that `gmatch` returns, so it works only directly in a `for`.",
        fails: true,
      }
    }
  }
}

function losesState(source: Source, call: Call): boolean {
  const parent = source.parentOf(call)
  if (parent?.type === 'LocalStatement' || parent?.type === 'AssignmentStatement')
    return parent.variables.length <= parent.init.length
  return !!parent && isCall(parent) && parent.base === call
}
