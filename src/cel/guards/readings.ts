// Rewrites a rule so that an absent field gives an answer instead of an error.
import { groupBy } from '../../text/collections.ts'
import type { Checked } from '../checker/check.ts'
import { childrenOf } from '../syntax/tree.ts'
import { isCall, type OptionalRead, type Term } from './optional-reads.ts'

/** What Go's own types hold for a field that was left out. */
const EMPTY_VALUES: Record<string, string> = {
  bool: 'false',
  bytes: "b''",
  double: '0.0',
  dyn: 'dyn(0)',
  int: '0',
  list: '[]',
  map: '{}',
  string: "''",
  'google.protobuf.Duration': "duration('0s')",
}

/** `evident`: the rule's own logic says what an absent field means. The others are for its author to choose. */
export interface Reading {
  intent: 'evident' | 'optional' | 'required'
  rule: string
}

/** The value of an expression without variables: `'error'` if it raises, and nothing if it is not constant. */
export type ValueOf = (expression: string) => boolean | 'error' | undefined

/** The value that a term takes when a field is absent, in each reading. */
interface Meaning {
  optional: boolean
  required: boolean | undefined
}

type Wrapping = [node: Checked, before: string, after: string]

const textOf = (source: string, { span = [0, 0] }: Checked): string => source.slice(...span)

const isChain = (node: Checked): boolean => node.kind === 'select' || isCall(node, '_[_]')

/** The fields that a condition is about. */
function subjectsOf(source: string, node: Checked): string[] {
  if (node.kind === 'select' && node.testOnly) return [`${textOf(source, node.operand)}.${node.field}`]
  return isChain(node)
    ? [textOf(source, node)]
    : childrenOf(node).flatMap((child) => subjectsOf(source, child))
}

/** The term's value if the field were there and empty. Nothing if it rests on other fields too. */
function valueIfEmpty(source: string, { chain, term }: OptionalRead, evaluate: ValueOf): ReturnType<ValueOf> {
  const empty = EMPTY_VALUES[chain.type.name]
  if (!empty || !chain.span || !term.node.span) return undefined
  return evaluate(textOf(source, term.node).replaceAll(textOf(source, chain), empty))
}

/**
 * A rule demands a field when another field sets the condition and an empty value would not do, as in
 * `!has(self.harbour) || size(self.berths) > 0`. So does `exists` of the item that it looks for.
 */
function meaningOf(source: string, read: OptionalRead, evaluate: ValueOf): Meaning {
  const { wanted, alternatives, oneOf } = read.term
  const ifEmpty = valueIfEmpty(source, read, evaluate)
  if (wanted === undefined) return { optional: ifEmpty === true, required: undefined }
  const own = `${textOf(source, read.chain)}.`
  const isConditional = alternatives
    .flatMap((other) => subjectsOf(source, other))
    .some((subject) => !own.startsWith(`${subject}.`))
  const isSought = oneOf.includes(/^\w+/.exec(read.text)?.[0] ?? '')
  const isDemanded = isSought || (isConditional && ifEmpty !== undefined && ifEmpty !== wanted)
  return { optional: isDemanded ? !wanted : wanted, required: !wanted }
}

const guardsOf = (reads: OptionalRead[]): string[] => [...new Set(reads.map(({ guard }) => guard))]

/** `self.a == oldSelf.a` says that nothing changes, and absent on both sides is no change. */
function unchanged(source: string, { node }: Term, reads: OptionalRead[]): Wrapping | undefined {
  const sides = childrenOf(node).map((side) => reads.filter(({ chain }) => chain === side))
  const [left, right] = childrenOf(node).map((side) => textOf(source, side).replace(/^oldSelf\b/, 'self'))
  if (!isCall(node, '_==_', '_!=_') || left !== right || sides.some((side) => side.length === 0))
    return undefined
  const tests = sides.map(guardsOf).map((guards) => guards.join(' && '))
  const operands = tests.map((test) => (/^has\([^()]*\)$/.test(test) ? test : `(${test})`))
  return [node, `${tests.join(' && ')} ? `, ` : ${operands.join(isCall(node, '_==_') ? ' == ' : ' != ')}`]
}

function bracketed(source: string, [node, before, after]: Wrapping, isNeeded: boolean): Wrapping {
  const [start, end] = node.span ?? [0, 0]
  const hasBrackets = source[start - 1] === '(' && source[end] === ')'
  return isNeeded && !hasBrackets ? [node, `(${before}`, `${after})`] : [node, before, after]
}

/** Makes a term true without any of `passing`, and false without any of `failing`. */
function guarded(source: string, term: Term, passing: OptionalRead[], failing: OptionalRead[]): Wrapping {
  const absent = guardsOf(passing).map((test) =>
    test.startsWith('has(') ? `!${test} || ` : `!(${test}) || `,
  )
  const present = guardsOf(failing).map((test) => `${test} && `)
  const isNeeded = ![undefined, absent.length > 0 ? '_||_' : '_&&_'].includes(term.operator)
  return bracketed(source, [term.node, [...absent, ...present].join(''), ''], isNeeded)
}

function wrap(source: string, wrappings: Wrapping[]): string {
  const insertions = wrappings.flatMap(([{ span: [start, end] = [0, 0] }, before, after]) => [
    // At one place, the text for the outer node goes outside.
    { at: start, order: -end, text: before },
    { at: end, order: -start - source.length, text: after },
  ])
  insertions.sort((a, b) => a.at - b.at || a.order - b.order)
  const pieces = insertions.map(
    ({ at, text }, index) => source.slice(insertions[index - 1]?.at ?? 0, at) + text,
  )
  return pieces.join('') + source.slice(insertions.at(-1)?.at)
}

/** Candidates only: each must still be proved by running it. */
export function readingsOf(source: string, reads: OptionalRead[], evaluate: ValueOf): Reading[] {
  if (reads.some(({ term }) => !term.node.span)) return []
  const isTested = ({ chain }: OptionalRead): boolean => chain.kind === 'select' && chain.testOnly
  // `has(self.a.b)` is plainly false without `a`.
  const settled = groupBy(reads.filter(isTested), ({ chain }) => chain).map((inChain) =>
    bracketed(source, [inChain[0].chain, `${guardsOf(inChain).join(' && ')} && `, ''], true),
  )
  const open: [OptionalRead, ...OptionalRead[]][] = []
  const untested = reads.filter((read) => !isTested(read))
  for (const inTerm of groupBy(untested, ({ term }) => term.node)) {
    const { term } = inTerm[0]
    const comparison = unchanged(source, term, inTerm)
    if (comparison) settled.push(bracketed(source, comparison, term.operator !== undefined))
    else open.push(inTerm)
  }

  const meanings = new Map(open.flat().map((read) => [read, meaningOf(source, read, evaluate)]))
  const write = (intent: keyof Meaning): string => {
    const giving = (inTerm: OptionalRead[], value: boolean): OptionalRead[] =>
      inTerm.filter((read) => meanings.get(read)?.[intent] === value)
    const wrappings = open.map((inTerm) =>
      guarded(source, inTerm[0].term, giving(inTerm, true), giving(inTerm, false)),
    )
    return wrap(source, [...wrappings, ...settled])
  }
  const all = [...meanings.values()]
  if (all.every(({ optional, required }) => optional === required))
    return [{ intent: 'evident', rule: write('optional') }]
  const canRequire = all.every(({ required }) => required !== undefined)
  const intents = canRequire ? (['optional', 'required'] as const) : (['optional'] as const)
  return intents.map((intent) => ({ intent, rule: write(intent) }))
}
