// Statements for which gopher-lua's compiler writes wrong code.
import { has } from '../../karmada/releases.ts'
import { shapesIn } from '../../karmada/run.ts'
import { isComparison } from '../../lua/compile/conditions.ts'
import { type FaultyShape, faultyShapes } from '../../lua/compile/faulty-shapes.ts'
import { isLiteral } from '../../lua/compile/operands.ts'
import type { AssignmentStatement, Expression, Node } from '../../lua/syntax/nodes.ts'
import { isCall, offsetsOf, rangeOf } from '../../lua/syntax/tree.ts'
import type { Fix } from '../../text/diagnostic.ts'
import type { Violation } from '../rule.ts'
import { insert, replace } from '../source/edits.ts'
import { contains, isAccess, startOf } from '../source/nodes.ts'
import type { Source } from '../source/source.ts'
import { ownLocal, writtenEarly } from './assignments.ts'
import { restoring, throughNewLocal } from './offers.ts'

export function* statementTraps(source: Source, release: string | undefined): Generator<Violation> {
  for (const { kind, node: compiled } of shapesIn(source.text, release)) {
    // The release may have parsed the script apart, into other nodes.
    const node = source.nodes.find(
      (each) => each.type === compiled.type && `${offsetsOf(each)}` === `${offsetsOf(compiled)}`,
    )
    const { fault, advice } = faultyShapes[kind]
    const message = `Karmada's Lua ${fault}.`
    if (node)
      yield { range: source.rangeFor(node), message, advice, ...restoring(...cures(source, kind, node)) }
  }
  for (const statement of source.all('AssignmentStatement')) {
    yield* shiftedValue(source, statement, release)
    yield* earlyOperand(source, statement, release)
  }
}

function* cures(source: Source, kind: FaultyShape['kind'], node: Node): Generator<Fix> {
  const parent = source.parentOf(node)
  if (kind === 'unset-control' && parent?.type === 'ForGenericStatement' && parent.iterators.length === 2) {
    const { end } = rangeOf(parent.iterators[1] as Expression)
    yield { title: 'Start from nil', edits: [insert(end, ', nil')] }
  } else if (kind === 'overwritten-locals' && parent) {
    yield throughNewLocal(source, parent, node as Expression)
  } else if (
    kind === 'merged-nil' &&
    parent?.type === 'BinaryExpression' &&
    parent.left.type === 'Identifier'
  ) {
    const test = `type(${parent.left.name}) ${parent.operator} "nil"`
    yield { title: `Change to ${test}`, edits: [replace(parent, test)] }
  } else if (kind === 'merged-nil' && node.type === 'LocalStatement' && node.init.length === 0) {
    yield* declareEarlier(source, node)
  }
}

function* declareEarlier(source: Source, local: Extract<Node, { type: 'LocalStatement' }>): Generator<Fix> {
  const block = source.parentOf(local)
  const before = block && 'body' in block ? block.body[block.body.indexOf(local) - 1] : undefined
  // A name in the statement that it passes must go on meaning what it did.
  const isHidden = (name: string): boolean =>
    source.all('Identifier').some((each) => each.name === name && !!before && contains(before, each))
  if (!before || local.variables.some(({ name }) => isHidden(name))) return
  yield {
    title: 'Declare it one statement earlier',
    edits: [replace(before, source.textOf(local)), replace(local, source.textOf(before))],
  }
}

function* shiftedValue(
  source: Source,
  statement: AssignmentStatement,
  release?: string,
): Generator<Violation> {
  const { variables: targets, init: values } = statement
  const early = writtenEarly(source, statement, release)
  const takesLocal = (target: Node, index: number): boolean =>
    isAccess(target) && !!ownLocal(source, values[index])
  // The others are computed straight into their local, and have nothing to lose.
  const isWaiting = (target: Node, index: number): boolean => {
    const value = values[index]
    if (early[index]) return !!value && (isCall(value) || value.type === 'TableConstructorExpression')
    return !isAccess(target)
  }
  const victim = targets.slice(0, Math.max(0, targets.findLastIndex(takesLocal))).find(isWaiting)
  if (!victim) return
  yield {
    range: source.rangeFor(statement),
    message: `Karmada's Lua gives \`${source.textOf(victim)}\` a wrong value here, because a field after it is given a local.`,
    advice: 'Assign one thing at a time.',
  }
}

/** The operands that decide a part of an `and` or `or`, and after which it goes on to `next`. */
function* decidingOperands(
  node: Expression,
  onTrue: Expression | undefined,
  onFalse: Expression | undefined,
  jumpsIfTrue: boolean,
): Generator<{ operand: Expression; jumpsIfTrue: boolean; next: Expression }> {
  const next = jumpsIfTrue ? onTrue : onFalse
  if (node.type === 'LogicalExpression') {
    if (node.operator === 'and') yield* decidingOperands(node.left, node.right, onFalse, false)
    else yield* decidingOperands(node.left, onTrue, node.right, true)
    yield* decidingOperands(node.right, onTrue, onFalse, jumpsIfTrue)
  } else if (next && !isLiteral(node) && !isComparison(node)) yield { operand: node, jumpsIfTrue, next }
}

/** `n = t.x and t.x.y or n` reads, as its last `n`, the operand that was false. */
function* earlyOperand(
  source: Source,
  statement: AssignmentStatement,
  release?: string,
): Generator<Violation> {
  for (const [index, variable] of writtenEarly(source, statement, release).entries()) {
    const value = statement.init[index]
    if (!variable || !value) continue
    const found = [...decidingOperands(value, undefined, undefined, false)].find(
      ({ operand, jumpsIfTrue, next }) =>
        (jumpsIfTrue || !has(release, 'newerLua')) &&
        ownLocal(source, operand) !== variable &&
        variable.references.some(({ node }) => contains(value, node) && startOf(node) >= startOf(next)),
    )
    if (!found) continue
    yield {
      range: source.rangeFor(found.operand),
      message: `Karmada's Lua writes \`${source.textOf(found.operand)}\` into \`${variable.name}\` at once, so the rest of this expression does not see the old value.`,
      ...restoring(throughNewLocal(source, statement, value)),
    }
  }
}
